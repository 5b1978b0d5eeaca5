// The visitor's own rule sets, each {name, rules, set}: a preset and its `key=value` changes.

const KEY = "mjreplay.rules";

const isRuleSet = (item) =>
  typeof item?.name === "string" && typeof item.rules === "string" && Array.isArray(item.set);

export function savedRules() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter(isRuleSet);
  } catch {
    return []; // Storage is blocked, or holds something else.
  }
}

/** Replaces any set of the same name. Throws where the browser allows no storage. */
export function saveRules(ruleSet) {
  const others = savedRules().filter(({ name }) => name !== ruleSet.name);
  localStorage.setItem(KEY, JSON.stringify([...others, ruleSet]));
}

export function forgetRules(unwanted) {
  localStorage.setItem(KEY, JSON.stringify(savedRules().filter(({ name }) => name !== unwanted)));
}
