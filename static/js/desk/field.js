// One place for tiles. Its text inputs are the state, and the rack above them is a picture of it.

import { t } from "../strings.js";
import { tile, tileName } from "../tile.js";
import { readMelds, readTiles, writeMelds, writeTiles } from "./notation.js";

const element = (name, properties) => Object.assign(document.createElement(name), properties);

export class TileField {
  constructor(root) {
    this.root = root;
    this.kind = root.dataset.kind;
    this.size = Number(root.dataset.size);
    this.inputs = Object.fromEntries(
      [...root.querySelectorAll("[data-part]")].map((input) => [input.dataset.part, input]),
    );
    root.querySelector(".rack").hidden = false;
  }

  /** The items of "tiles", "melds" or "bonus". */
  read(part) {
    return (part === "melds" ? readMelds : readTiles)(this.inputs[part]?.value ?? "");
  }

  write(part, items) {
    this.inputs[part].value = (part === "melds" ? writeMelds : writeTiles)(items);
  }

  add(part, item) {
    this.write(part, this.kind === "one" ? [item] : [...this.read(part), item]);
  }

  remove(part, index) {
    this.write(part, this.read(part).filter((_, place) => place !== index));
  }

  clear() {
    for (const input of Object.values(this.inputs)) input.value = "";
  }

  /** A kong counts three, as its fourth tile was replaced. */
  get count() {
    return this.read("tiles").length + 3 * this.read("melds").length;
  }

  get room() {
    return this.size - this.count;
  }

  /** The tiles of the set that this field uses up. */
  get held() {
    if (this.kind === "names") return [];
    const melded = this.read("melds").flatMap(({ faces }) => faces);
    return [...this.read("tiles"), ...melded, ...this.read("bonus")];
  }

  get progress() {
    return this.kind === "hand" ? t("{count} of {size}", { count: this.count, size: this.size }) : "";
  }

  draw() {
    const slots = this.kind === "names" ? Math.min(this.room, 1) : this.room;
    this.root.querySelector(".rack-tiles").replaceChildren(
      ...this.read("melds").map((meld, index) => piece("melds", index, meld)),
      ...this.read("tiles").map((face, index) => piece("tiles", index, { faces: [face] })),
      ...Array.from({ length: slots }, () => element("span", { className: "slot" })),
      ...this.read("bonus").map((face, index) => piece("bonus", index, { faces: [face] })),
    );
    // Melds and their fourth tiles make the tiles narrower, so that a hand keeps to one row.
    const extra = this.read("melds").reduce((sum, { faces }) => sum + faces.length - 2.8, 0);
    this.root.style.setProperty("--extra-tiles", Math.min(extra, 5));
    const count = this.root.querySelector(".count");
    if (!count) return;
    count.textContent = this.progress;
    count.className = `count badge ${this.room < 0 ? "error" : this.room ? "" : "success"}`;
  }
}

/** A tile or a whole meld, which a tap removes. */
function piece(part, index, { kind, faces }) {
  const button = element("button", { type: "button", className: `piece ${part}`, tabIndex: -1 });
  Object.assign(button.dataset, { from: part, index });
  button.setAttribute("aria-label", t("Take out {tiles}", { tiles: faces.map(tileName).join(", ") }));
  const isTurned = (place) => kind === "concealed_kong" && place % 3 === 0;
  button.append(...faces.map((face, place) => tile(isTurned(place) ? "back" : face)));
  return button;
}
