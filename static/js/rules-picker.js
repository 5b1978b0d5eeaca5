// Adds the visitor's saved sets to each picker, and keeps its `set` fields and description in step.
// The fields are up to date by the time the select's `change` event reaches its form.

import { savedRules } from "./saved-rules.js";
import { t } from "./strings.js";

function addSavedSets(select) {
  const group = Object.assign(document.createElement("optgroup"), { label: t("Your rule sets") });
  const changed = select.querySelector("option[data-set]");
  for (const { name, rules, set } of savedRules()) {
    const preset = [...select.options].findLast((option) => option.value === rules);
    if (!preset) continue;
    const option = new Option(name, rules);
    option.dataset.set = JSON.stringify(set);
    option.dataset.description = t("Your changes to: {description}", preset.dataset);
    group.append(option);
  }
  if (!group.children.length) return;
  select.append(group);
  const same = [...group.children].find((option) => changed && isSameSet(option, changed));
  if (same) {
    changed.remove();
    same.selected = true;
  }
}

const settingsOf = (option) => JSON.parse(option.dataset.set ?? "[]");

const isSameSet = (one, other) =>
  one.value === other.value && String(settingsOf(one)) === String(settingsOf(other));

function showChoice(picker, select) {
  const [option] = select.selectedOptions;
  const fields = settingsOf(option).map((value) =>
    Object.assign(document.createElement("input"), { type: "hidden", name: "set", value }),
  );
  picker.querySelector("[data-settings]").replaceChildren(...fields);
  picker.querySelector(".hint").textContent = option.dataset.description;
}

for (const picker of document.querySelectorAll(".rules-picker")) {
  const select = picker.querySelector("select");
  addSavedSets(select);
  showChoice(picker, select);
  select.addEventListener("input", () => showChoice(picker, select));
  // Going back restores the select's choice without an event.
  addEventListener("pageshow", () => showChoice(picker, select));
}
