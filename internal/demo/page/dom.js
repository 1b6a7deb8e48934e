/** @typedef {Node | string | false | undefined} Child */

/**
 * Makes an element. Strings become text and are never read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties or a class name
 * @param {Child[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  const given = typeof properties === "string" ? { className: properties } : properties;
  Object.assign(element, Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Finds a part of index.html.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function part(tag, id) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}`));
}

/**
 * Shows what went wrong above the composer, or nothing.
 * @param {string} [problem]
 */
export function complain(problem = "") {
  part("p", "problem").textContent = problem;
}
