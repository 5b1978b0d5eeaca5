// Remembers each game's token in this browser, and fills it in where the game is managed.

import { t } from "./strings.js";

const keyOf = (element) => `mjreplay.token.${element.dataset.game}`;

function offerCopy(button, text) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = t("Copied");
  });
}

const shown = document.querySelector(".new-token");
const field = document.getElementById("token");

if (shown) offerCopy(shown.querySelector("button"), shown.dataset.token);
try {
  if (shown) localStorage.setItem(keyOf(shown), shown.dataset.token);
  const remembered = field && localStorage.getItem(keyOf(field));
  if (remembered) {
    field.value = remembered;
    document.getElementById("token-help").textContent = t("Remembered by this browser.");
  }
} catch {
  // Where storage is blocked, the token can still be typed in.
}
