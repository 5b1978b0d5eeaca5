// Small makers of elements. Strings become text nodes, so users' text stays text.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.hint", "Text")`, or with attributes first. Children that are null or false are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const byId = (id) => document.getElementById(id);

/** One of the sprite's characters, which needs no Chinese font. */
export function glyph(character) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "glyph");
  svg.setAttribute("viewBox", "-125 -125 250 250");
  svg.setAttribute("aria-hidden", "true");
  const use = svg.appendChild(document.createElementNS(SVG, "use"));
  use.setAttribute("href", `#glyph-${character.codePointAt(0)}`);
  return svg;
}

export const figure = (points) => String(Number(points.toFixed(6))).replace("-", "−");

export const signedFigure = (points) => (points > 0 ? "+" : "") + figure(points);

export function signed(points) {
  const tone = points > 0 ? ".gain" : points < 0 ? ".loss" : "";
  return h(`span.points${tone}`, signedFigure(points));
}

export const card = (name, title, ...children) =>
  h(`section.viewer-card.${name}`, h("h2", title), children);
