// The list of suggestions above the composer, for commands and for autocomplete.
import { el, part } from "./dom.js";

/** @typedef {{label: string, hint?: string, choose: () => void}} Suggestion */

const list = part("ul", "popup");
/** @type {Suggestion[]} */
let suggestions = [];
/** @type {HTMLElement | undefined} */
let owner;
let active = 0;

list.onmousedown = (event) => event.preventDefault(); // The box keeps the focus.

/**
 * Lets a box steer the list with the arrows, Enter, Tab and Escape.
 * @param {HTMLElement} box
 */
export function connect(box) {
  box.ariaAutoComplete = "list";
  box.setAttribute("aria-controls", list.id);
  box.addEventListener("blur", close);
  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.shiftKey || event.isComposing) return;
    if (event.key === "ArrowDown") highlight((active + 1) % suggestions.length);
    else if (event.key === "ArrowUp") highlight((active <= 0 ? suggestions.length : active) - 1);
    else if (event.key === "Escape") close();
    else if ((event.key === "Enter" || event.key === "Tab") && active >= 0) choose(suggestions[active]);
    else return;
    event.preventDefault();
  });
}

/**
 * @param {HTMLElement} box
 * @param {Suggestion[]} offered
 * @param {number} first the one that Enter takes, or -1 for none
 */
export function open(box, offered, first) {
  if (offered.length === 0) return close();
  [owner, suggestions, list.hidden] = [box, offered, false];
  list.replaceChildren(...offered.map((suggestion, i) =>
    el("li", { id: `suggestion-${i}`, role: "option", onclick: () => choose(suggestion) },
      el(suggestion.hint ? "b" : "span", {}, suggestion.label), " ", el("small", {}, suggestion.hint))));
  highlight(first);
}

export function close() {
  list.hidden = true;
  owner?.removeAttribute("aria-activedescendant");
}

/** @param {Suggestion} suggestion */
function choose(suggestion) {
  close();
  suggestion.choose();
}

/** @param {number} index */
function highlight(index) {
  active = index;
  [...list.children].forEach((item, i) => (item.ariaSelected = String(i === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  owner?.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}
