// Shows the state on the buttons, the scrubber, the heading and the links.

import { t } from "../strings.js";
import { byId, h } from "./dom.js";
import { SEATS, horizon, showsAll, withState } from "./state.js";

// From a seat the track is of a standard length, or it would tell when the hand ends.
const TRACK = 200;
const MARK_WIDTH = 11;
const SITE_NAME = document.title.slice(document.title.lastIndexOf(" · "));

export function drawControls(root, scene) {
  const { state, view, frames } = scene;
  const each = (selector, change) => root.querySelectorAll(selector).forEach(change);
  const press = (button, isOn) => button.setAttribute("aria-pressed", isOn);
  const toggles = { ...state, all: showsAll(state) };
  root.classList.toggle("numerals", state.numerals);
  each("[data-seat]", (button) => press(button, button.dataset.seat === state.seat));
  each("[data-tab]", (button) => press(button, button.dataset.tab === state.tab));
  each("[data-toggle]", (box) => (box.checked = toggles[box.dataset.toggle]));
  // Not `disabled`, which would drop the keyboard's focus at either end.
  const dim = (actions, isOff) =>
    actions.forEach((name) =>
      root.querySelector(`[data-action="${name}"]`).setAttribute("aria-disabled", isOff),
    );
  dim(["first", "previous-moment", "back"], state.step === 0);
  dim(["forward", "next-moment", "last"], state.step === frames.length - 1);
  byId("speed").value = state.speed;
  byId("heading").textContent = byId("heading").title = view.heading;
  byId("hand-id").textContent = byId("hand-id").title = view.id ?? "";
  document.title = view.heading + SITE_NAME;
  drawScrubber(scene);
  each(".hand-picker a", (link) => (link.href = otherHand(link.href, scene)));
  each("#open-page", (link) => (link.href = withState(link.href, state)));
}

export function drawScrubber({ state, frames, frame }) {
  const known = horizon(state, frames);
  const isEndKnown = known === frames.length - 1;
  const span = isEndKnown ? known : TRACK * Math.ceil((known + 1) / TRACK);
  const scrubber = byId("scrubber");
  scrubber.max = span;
  scrubber.value = state.step;
  scrubber.setAttribute("aria-valuetext", `${t("Step {step}", state)}: ${frame.text}`);
  scrubber.style.setProperty("--at", state.step / (span || 1));
  byId("counter").textContent = isEndKnown ? `${state.step} / ${known}` : state.step;
  drawMarks(frames.slice(0, known + 1), span || 1);
}

/** Marks that would overlap are moved aside, toward the start. */
function drawMarks(frames, span) {
  const marked = [...frames.entries()].filter(
    ([, { marks }]) => marks.length && marks[0] !== "end",
  );
  const room = MARK_WIDTH / byId("marks").clientWidth;
  const gap = Math.min(room, 1 / marked.length);
  let limit = 1;
  const marks = [...marked.entries()].reverse().map(([before, [step, { marks, text }]]) => {
    const at = Math.min(limit, Math.max(step / span, before * gap));
    limit = at - gap;
    const element = h(`span.mark.${marks[0]}`, { "data-step": step, title: text });
    element.style.setProperty("--at", at.toFixed(4));
    return element;
  });
  byId("marks").replaceChildren(...marks.reverse());
}

/** Another hand from its start, with these toggles, and from the same player's seat. */
export function otherHand(address, { state, hand }) {
  const url = withState(address, { ...state, step: null });
  const player = hand.players[SEATS.indexOf(state.seat)];
  const isOnlyOne = hand.players.filter((name) => name === player).length === 1;
  url.searchParams.delete("player");
  if (player && isOnlyOne) url.searchParams.set("player", player);
  const language = new URLSearchParams(location.search).get("lang");
  if (language) url.searchParams.set("lang", language);
  return url;
}
