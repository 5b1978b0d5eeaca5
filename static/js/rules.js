// Keeps custom rule sets in this browser. The server works out what differs from the preset.

import { forgetRules, savedRules, saveRules } from "./saved-rules.js";
import { t } from "./strings.js";

const form = document.getElementById("customise");
const saveButton = form.querySelector('[value="save"]');
const result = document.getElementById("save-result");
const savedSets = document.getElementById("saved-sets");
// `form.action` would be the buttons of that name.
const pageUrl = form.getAttribute("action");

const urlOf = ({ rules, set }) =>
  `${pageUrl}?${new URLSearchParams([["rules", rules], ...set.map((each) => ["set", each])])}`;

function listItem(ruleSet) {
  const link = Object.assign(document.createElement("a"), {
    href: urlOf(ruleSet),
    textContent: ruleSet.name,
  });
  const remove = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button quiet small",
    textContent: "×",
    ariaLabel: t("Remove {name}", ruleSet),
  });
  remove.addEventListener("click", () => {
    if (!confirm(t("Remove “{name}” from this browser?", ruleSet))) return;
    forgetRules(ruleSet.name);
    listSavedSets();
  });
  const item = document.createElement("li");
  item.append(link, remove);
  return item;
}

function listSavedSets() {
  const items = savedRules().map(listItem);
  savedSets.querySelector("ul").replaceChildren(...items);
  savedSets.hidden = !items.length;
}

function report(tone, text) {
  result.className = `notice ${tone}`;
  result.textContent = text;
}

async function save() {
  const body = new URLSearchParams(new FormData(form, saveButton));
  const answer = await (await fetch(pageUrl, { method: "POST", body })).json();
  if (answer.error) return report("error", answer.error.message);
  if (!answer.name) {
    form.elements.name.focus();
    return report("error", t("Give the rule set a name of its own first."));
  }
  saveRules(answer);
  listSavedSets();
  report("success", t("Saved. You can now choose “{name}” for uploads, rulings and scoring.", answer));
}

form.addEventListener("submit", (event) => {
  if (event.submitter !== saveButton) return;
  event.preventDefault();
  save().catch(() => report("error", t("The rule set could not be saved. Download it instead.")));
});
form.addEventListener("input", () => result.replaceChildren());

saveButton.hidden = false;
listSavedSets();
