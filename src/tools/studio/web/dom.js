// Builds elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function is a listener for the event of that name.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills an element afresh only if what it shows has changed, so that focus and clicks survive a refresh.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} children
 */
export function show(element, data, children) {
  const text = JSON.stringify(data) ?? "";
  if (shown.get(element) !== text) fill(element, children());
  shown.set(element, text);
}
