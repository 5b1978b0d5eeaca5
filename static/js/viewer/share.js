// The dialog with this step's link and the snippet that embeds it.

import { t } from "../strings.js";
import { byId, h } from "./dom.js";
import { withState } from "./state.js";

export function openShare({ state, links }) {
  const frame = h("iframe", {
    src: withState(links.embed, state),
    title: t("Mahjong Replay"),
    width: 1100,
    height: 640,
    loading: "lazy",
  });
  byId("share-link").value = withState(links.page, state);
  byId("share-snippet").value = frame.outerHTML.replace(
    "></",
    ' style="max-width:100%;border:0"></',
  );
  byId("copied").textContent = "";
  byId("share").showModal();
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = byId(button.dataset.copy);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      byId("copied").textContent = t("Copied.");
    } catch {
      // Pages served over plain HTTP have no clipboard.
      byId("copied").textContent = t("The text is selected: copy it now.");
    }
  });
}
