// The ruling desk and the calculator. Both are plain GET forms, which work without any of this.

import { t } from "../strings.js";
import { Keypad } from "./keypad.js";
import { followChoices, isWanted } from "./seats.js";

const form = document.querySelector(".desk-form");
const answer = document.getElementById("answer");
const keypad = new Keypad(form, isWanted);
const PAUSE = 400; // Browsers limit how often the address may be replaced.
let addressTimer;

const query = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));

const isFilled = (element) =>
  [...element.querySelectorAll("input")].some((input) =>
    input.type === "text" ? input.value : input.checked && input.value,
  );

/** The address follows the form, so that a reload or a change of language loses nothing. */
function changed() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?${query()}`), PAUSE);
  if (!answer) return;
  for (const part of answer.children) part.inert = !part.matches(".stale-notice, .cluster");
  answer.querySelector(".stale-notice").hidden = false;
}

function showFacts(facts) {
  for (const element of form.querySelectorAll("[data-needs]")) {
    const matters = element.dataset.needs.split(" ").some((fact) => facts.includes(fact));
    element.hidden = !matters && !isFilled(element);
  }
  for (const body of form.querySelectorAll(".seat-body")) {
    body.classList.toggle("wanted", facts.includes("losers") || isFilled(body));
  }
}

async function askForFacts() {
  const rules = () => new URLSearchParams([...query()].filter(([name]) => /^(rules|set)$/.test(name)));
  const asked = String(rules());
  const response = await fetch(`${form.dataset.facts}?${asked}`).catch(() => null);
  const facts = response?.ok && (await response.json());
  if (facts && asked === String(rules())) showFacts(facts);
}

/** Bring a field into view, ready for tapping if it holds tiles. */
function goTo(name) {
  const target = document.getElementById(name) ?? document.getElementById("fault");
  if (!target) return;
  target.closest("details")?.setAttribute("open", "");
  const field = keypad.fieldOf(target);
  keypad.open(field);
  if (field) return;
  target.scrollIntoView({ block: "center" });
  (target.querySelector("input:checked") ?? target).focus({ preventScroll: true });
}

function offer(action, act) {
  const button = answer?.querySelector(`[data-action="${action}"]`);
  if (!button) return;
  button.hidden = false;
  button.addEventListener("click", () => act(button));
}

async function copyLink(button) {
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = t("Link copied");
  } catch {
    prompt(t("Copy this link"), location.href); // The clipboard needs HTTPS.
  }
}

followChoices(form, keypad);
form.addEventListener("input", changed);
form.addEventListener("submit", () => clearTimeout(addressTimer));
form.addEventListener("change", ({ target }) => target.name === "rules" && askForFacts());
// A hand stays on view once it has tiles, whatever becomes of its call.
form.addEventListener("input", () => {
  for (const hand of form.querySelectorAll(".seat-body .hand")) {
    if (isFilled(hand)) hand.parentElement.classList.add("wanted");
  }
});
for (const link of document.querySelectorAll('.answer a[href^="#"]')) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(link.hash.slice(1));
  });
}
offer("copy", copyLink);
offer("print", () => print());
addEventListener("beforeprint", () => {
  for (const details of answer?.querySelectorAll("details") ?? []) details.open = true;
});

const fault = document.getElementById("fault");
if (fault) goTo(fault.dataset.field);
else if (form.elements.hand && !form.elements.hand.value) goTo("hand");
