// Keys, clicks and swipes, each turned into one of the player's actions.

import { byId } from "./dom.js";

const KEYS = {
  arrowleft: "back",
  arrowright: "forward",
  home: "first",
  end: "last",
  p: "previous-moment",
  n: "next-moment",
  " ": "play",
  "-": "slower",
  "+": "faster",
  "=": "faster",
  "[": "previous-hand",
  "]": "next-hand",
  s: "next-seat",
  a: "all",
  c: "numerals",
  w: "waits",
  m: "moves",
  h: "hindsight",
  "?": "help",
};
const SWIPE = 40;

export function listen(root, actions, change) {
  document.addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    actions[action](event.repeat);
  });

  root.addEventListener("click", ({ target }) => {
    const control = target.closest(
      "[data-action], [data-toggle], [data-step], [data-seat], [data-tab]",
    );
    const { action, toggle, step, seat, tab } = control?.dataset ?? {};
    if (action ?? toggle) actions[action ?? toggle]();
    else if (step) actions.go(Number(step));
    else if (seat) change({ seat });
    else if (tab) change({ tab });
    else if (target.matches("dialog") && !getSelection().toString()) target.close();
  });

  const scrubber = byId("scrubber");
  scrubber.addEventListener("input", () => actions.go(scrubber.valueAsNumber, true));
  scrubber.addEventListener("change", () => change({}));
  byId("speed").addEventListener("change", ({ target }) => change({ speed: Number(target.value) }));
  listenForSwipes(byId("stage"), actions);
}

function belongsElsewhere({ key, target, ctrlKey, metaKey, altKey }) {
  // Some keyboards type brackets with Alt or AltGr.
  const isShortcut = metaKey || ((ctrlKey || altKey) && !(altKey && "[]".includes(key)));
  if (isShortcut || target.closest("dialog, select, textarea, input[type=number]")) return true;
  return key === " " && target.closest("button, summary, input[type=checkbox]") !== null;
}

function listenForSwipes(element, actions) {
  let start = null;
  element.addEventListener("pointerdown", (event) => (start = event.isPrimary ? event : null));
  element.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    start = null;
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(down)))
      actions[across < 0 ? "forward" : "back"]();
  });
}
