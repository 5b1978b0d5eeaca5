// The keys at the foot of the form, which serve one tile field at a time.

import { t } from "../strings.js";
import { TileField } from "./field.js";
import { isBonus, meldFrom } from "./notation.js";

const copies = (face) => (isBonus(face) ? 1 : 4);

export class Keypad {
  active = null;
  mode = null;
  history = [];

  /** `wanted(field)` says whether to move on to an unfinished field by itself. */
  constructor(form, wanted) {
    this.form = form;
    this.wanted = wanted;
    this.dock = form.querySelector(".dock");
    this.keys = form.querySelector(".keypad");
    this.fields = new Map(
      [...form.querySelectorAll(".tile-field")].map((root) => [root, new TileField(root)]),
    );
    this.button("undo").hidden = false;
    form.addEventListener("click", (event) => this.tapped(event.target.closest("button")));
    form.addEventListener("beforeinput", (event) => event.target.dataset.part && this.remember());
    form.addEventListener("input", () => this.draw());
    form.addEventListener("focusin", (event) => this.focused(event.target));
    this.draw();
  }

  button(action) {
    return this.dock.querySelector(`[data-action="${action}"]`);
  }

  fieldOf(element) {
    return this.fields.get(element?.closest(".tile-field")) ?? null;
  }

  /** Serve `field`, or put the keys away for null. */
  open(field) {
    this.active = field;
    this.mode = null;
    this.draw();
    const card = field?.root.closest(".seat") ?? field?.root;
    card?.scrollIntoView({ block: "nearest" });
  }

  focused(target) {
    // A touch screen is about to show a keyboard of its own.
    if (!target.dataset.part) return;
    if (matchMedia("(pointer: coarse)").matches) this.open(null);
    else if (this.active) this.open(this.fieldOf(target));
  }

  tapped(button) {
    if (!button) return;
    const { tile, mode, action, from, index } = button.dataset;
    const field = this.fieldOf(button);
    // The first tap on a rack only chooses it, so that no tile is lost by accident.
    if (field && (field !== this.active || !from)) this.open(field);
    else if (from) this.edit(() => field.remove(from, Number(index)));
    else if (tile) this.enter(tile);
    else if (mode) this.setMode(mode === this.mode ? null : mode);
    else if (action === "erase") this.edit(() => this.erase());
    else if (action === "clear") this.edit(() => this.active.clear());
    else if (action === "undo") this.undo();
    else if (action === "close") this.open(null);
  }

  setMode(mode) {
    this.mode = mode;
    this.draw();
  }

  /** What the key for `face` would add to the active field, or null where it cannot be pressed. */
  entry(face) {
    const field = this.active;
    if (isBonus(face)) return { part: "bonus", item: face, faces: [face] };
    if (!this.mode) {
      const fits = field.kind === "one" || field.room > 0;
      return fits ? { part: "tiles", item: face, faces: [face] } : null;
    }
    const meld = field.room >= 3 && meldFrom(this.mode, face);
    return meld ? { part: "melds", item: meld, faces: meld.faces } : null;
  }

  enter(face) {
    const { part, item } = this.entry(face);
    if (part === "melds") this.mode = null;
    this.edit(() => this.active.add(part, item));
    if (part !== "bonus" && this.active.room <= 0) this.moveOn();
  }

  moveOn() {
    const { kind, inputs, root } = this.active;
    const inOrder = [...this.form.querySelectorAll(".tile-field")].map((each) => this.fieldOf(each));
    const next = inOrder.find((field) => field.room > 0 && this.wanted(field));
    const flowersMayFollow = kind === "hand" && !inputs.bonus.closest("[hidden]");
    if (next || !flowersMayFollow) this.open(next ?? null);
    if (!next) root.closest(".seat")?.nextElementSibling?.scrollIntoView({ block: "nearest" });
  }

  erase() {
    const parts = this.mode === "bonus" ? ["bonus"] : ["tiles", "melds", "bonus"];
    const part = parts.find((each) => this.active.read(each).length);
    if (part) this.active.remove(part, this.active.read(part).length - 1);
  }

  edit(change) {
    this.remember();
    change();
    this.form.dispatchEvent(new Event("input"));
  }

  remember() {
    const inputs = [...this.form.querySelectorAll("[data-part]")];
    this.history.push({ field: this.active, values: inputs.map((input) => [input, input.value]) });
  }

  undo() {
    const { field, values } = this.history.pop();
    for (const [input, value] of values) input.value = value;
    this.open(field);
    this.form.dispatchEvent(new Event("input"));
  }

  draw() {
    for (const field of this.fields.values()) {
      field.root.classList.toggle("active", field === this.active);
      field.draw();
    }
    this.button("undo").disabled = !this.history.length;
    this.keys.hidden = this.button("close").hidden = !this.active;
    if (this.active) this.drawKeys();
    this.form.style.setProperty("--dock-height", `${this.dock.offsetHeight}px`);
  }

  drawKeys() {
    const { active, keys, mode } = this;
    keys.querySelector("[role=status]").textContent = this.status();
    keys.classList.toggle("bonus", mode === "bonus");
    for (const button of keys.querySelectorAll("[data-mode]")) {
      const needsRoom = button.dataset.mode !== "bonus";
      button.disabled = active.kind !== "hand" || (needsRoom && active.room < 3);
      button.setAttribute("aria-pressed", button.dataset.mode === mode);
    }
    const inUse = this.inUse();
    const isSpare = (face, _, faces) =>
      [...inUse, ...faces].filter((other) => other === face).length <= copies(face);
    for (const key of keys.querySelectorAll("[data-tile]")) {
      key.disabled = !this.entry(key.dataset.tile)?.faces.every(isSpare);
    }
  }

  /** The tiles that stand in the way of another copy. A single tile is replaced, not added to. */
  inUse() {
    if (this.active.kind === "names") return [];
    const fields = [...this.fields.values()];
    const rivals = fields.filter((field) => field !== this.active || field.kind === "hand");
    return rivals.flatMap((field) => field.held);
  }

  status() {
    const prompts = { chow: t("tap its lowest tile"), bonus: t("flowers and seasons") };
    const prompt = this.mode && (prompts[this.mode] ?? t("tap its tile once"));
    return [this.active.root.dataset.label, this.active.progress, prompt].filter(Boolean).join(" · ");
  }
}
