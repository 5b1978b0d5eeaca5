// What the panel explains about one step.

import { t } from "../strings.js";
import { tile, tileReading } from "../tile.js";
import { card, figure, h } from "./dom.js";

function link(address, { target }, text) {
  return address && h("a.button.small", { href: address, target, rel: target && "noopener" }, text);
}

export function faultCard({ title, code, text, line, logged }, links) {
  return card(
    "fault",
    title,
    logged && h("p.muted", logged),
    h("p.cause", text),
    h(
      "p.card-foot",
      h("span.muted", h("code", code), line && ` · ${t("line {number}", { number: line })}`),
      link(links.edit, links, t("Correct this hand")),
    ),
  );
}

export function contestCard({ event, face, title, claims, chain, outcome }, links) {
  const claimItem = ({ text, granted, reading }) =>
    h(granted ? "li.granted" : "li", h("span.claim", text), reading && tileReading(reading));
  const finishItem = ({ seat, kept, reason }) =>
    h(
      kept ? "li.kept" : "li.dropped",
      h("span.fate", kept ? t("stays") : t("out")),
      h("span", h("b", seat), " ", reason),
    );
  return card(
    "contest",
    [decoration(face), title],
    h("ul.claims", claims.map(claimItem)),
    h(
      "ol.chain",
      chain.map(({ name, finishes }) => h("li", h("h3", name), h("ul", finishes.map(finishItem)))),
    ),
    h(
      "p.card-foot",
      h("strong", outcome),
      link(links.contest?.replace(/0$/, event), links, t("Try other rules")),
    ),
  );
}

export function ceremonyCard(rows) {
  const item = ({ number, owner, face, state, text, answers }) =>
    h(
      "li",
      { "data-state": state },
      h("span.order", number),
      tile(face ?? "buried"),
      h(
        "div",
        h("p", h("b", owner), h("span.standing", text)),
        answers.length > 0 &&
          h(
            "ul.answers",
            answers.map((answer) => h("li", { "data-state": answer.state }, answer.text)),
          ),
      ),
    );
  return card("ceremony", t("Face-down tiles, in the order they turn"), h("ol", rows.map(item)));
}

export function waitsCard(seats, hand) {
  const row = ({ waits }, seat) =>
    h(
      "div",
      h("dt", hand.winds[seat]),
      h(
        "dd",
        waits?.length ? waitList(waits) : h("span.muted", waits ? t("Not waiting") : t("Hidden")),
      ),
    );
  return card(
    "waits",
    t("Waits"),
    h("dl", seats.map(row)),
    h(
      "p.hint",
      t("Copies left are those the player cannot see. Values are for a win on a discard."),
    ),
  );
}

export function waitList(waits) {
  const worth = ({ value, short }) =>
    short
      ? t("{value}, under the minimum", { value: figure(value) })
      : t("worth {value}", { value: figure(value) });
  const item = (wait) =>
    h(
      wait.left && !wait.short ? "li" : "li.dead",
      tile(wait.face),
      h(
        "span",
        h("b", t("{count} left", { count: wait.left })),
        wait.value !== null && h("span", worth(wait)),
      ),
    );
  return h("ul.wait-list", waits.map(item));
}

/** A tile beside words that already name it. */
export function decoration(face) {
  const svg = tile(face);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}
