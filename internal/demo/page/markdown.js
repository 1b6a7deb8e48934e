// Discord's dialect of markdown. It builds nodes, so no text is ever read as HTML.
import { clock } from "./clock.js";
import { el } from "./dom.js";

/** @typedef {(sigil: string, id: string) => string | undefined} Namer names a user (@), a role (@&), a channel (#) or a command (/) */
/** @typedef {[RegExp, (match: RegExpExecArray, inner: (text: string) => DocumentFragment, name: Namer) => Node | string]} Rule */

/** @type {Rule[]} These hold only at the start of a line. */
const blockRules = [
  [/(#{1,3}) +(?!#)(\S.*)\n?/y, (m, inner) => el("div", `heading h${m[1].length}`, inner(m[2]))],
  [/-# +(\S.*)\n?/y, (m, inner) => el("div", "subtext", inner(m[1]))],
  [/>>> ([^]+)/y, (m, inner) => el("blockquote", {}, inner(m[1]))],
  [/(?:> .*\n?)+/y, (m, inner) => el("blockquote", {}, inner(m[0].replace(/^> /gm, "").trimEnd()))],
  [/(?: *[-*] +\S.*\n?)+/y, (m, inner) => el("ul", {}, ...items(m[0], inner))],
  [/(?: *\d+\. +\S.*\n?)+/y, (m, inner) => el("ol", { start: parseInt(m[0]) }, ...items(m[0], inner))],
];

/** @type {Rule[]} */
const inlineRules = [
  [/\\([^\p{L}\p{N}\s])/uy, (m) => m[1]],
  [/```(?:[\w+-]+\n)?\n*([^]+?)\n*```\n?/y, (m) => el("pre", {}, m[1])],
  [/(``?)([^`][^]*?)\1(?!`)/y, (m) => el("code", {}, m[2])],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, (m, inner) => el("strong", {}, inner(m[1]))],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, (m, inner) => el("u", {}, inner(m[1]))],
  [/\*(?=\S)((?:\\[^]|\*\*|[^\\*])+?)(?<=\S)\*(?!\*)/y, (m, inner) => el("em", {}, inner(m[1]))],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, (m, inner) => el("em", {}, inner(m[1]))],
  [/~~((?:\\[^]|[^\\])+?)~~/y, (m, inner) => el("s", {}, inner(m[1]))],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (m, inner) => el("span", { className: "spoiler", tabIndex: 0 }, inner(m[1]))],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (m, inner) => link(m[2], inner(m[1]))],
  [/<(https?:\/\/[^\s>]+)>|https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (m) => link(m[1] ?? m[0], m[1] ?? m[0])],
  [/<(@&|@|#)!?(\d+)>/y, (m, _, name) => el("span", "mention", m[1][0] + (name(m[1], m[2]) ?? "unknown"))],
  [/<\/(([\w-]+)[\w -]*):(\d+)>/y, (m, _, name) => el(name("/", m[3]) === m[2] ? "button" : "span", "mention", `/${m[1]}`)],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, (m) => time(new Date(1000 * Number(m[1])), m[2] ?? "f")],
];

/**
 * @param {string} text
 * @param {Namer} name
 * @param {boolean} blocks whether headings, quotes and lists count here
 * @returns {DocumentFragment}
 */
export function markdown(text, name, blocks = true) {
  const out = document.createDocumentFragment();
  const inner = (/** @type {string} */ inside) => markdown(inside, name, false);
  const atLineStart = blocks ? [...blockRules, ...inlineRules] : inlineRules;
  scan: for (let at = 0; at < text.length; ) {
    for (const [pattern, make] of at === 0 || text[at - 1] === "\n" ? atLineStart : inlineRules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) {
        at += match[0].length;
        out.append(make(match, inner, name));
        continue scan;
      }
    }
    const character = String.fromCodePoint(text.codePointAt(at) ?? 0);
    out.append(character);
    at += character.length;
  }
  out.normalize();
  return out;
}

/** @param {string} list @param {(text: string) => Node} inner */
function items(list, inner) {
  return list.trim().split("\n").map((line) => el("li", {}, inner(line.replace(/^ *\S+ +/, ""))));
}

/** @param {string} href @param {Node | string} label */
export function link(href, label) {
  return el("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const timeStyles = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

/** @param {Date} date @param {string} style a letter of Discord's, where R is relative */
export function time(date, style) {
  const text = style === "R" ? fromNow(date) : date.toLocaleString(undefined, timeStyles[style]);
  return el("time", { dateTime: date.toISOString(), className: style === "R" ? "relative" : undefined }, text);
}

/** @param {Date} date */
export function fromNow(date) {
  /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
  const units = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];
  const seconds = (date.getTime() - clock.now()) / 1000;
  const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= 0.98 * length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / length), unit);
}
