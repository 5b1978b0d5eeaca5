// Translations arrive as JSON in `data-strings` attributes: see replay/web/scripts.py.

const translations = new Map(
  [...document.querySelectorAll("[data-strings]")].flatMap((element) =>
    Object.entries(JSON.parse(element.dataset.strings)),
  ),
);

/** `text`, which must be a literal, in the page's language and with each {name} filled in. */
export function t(text, values = {}) {
  const template = translations.get(text) ?? text;
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
