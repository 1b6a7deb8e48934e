// The list of messages. It changes only what must change, so that nothing flickers or moves under a finger.
import { part } from "./dom.js";
import { drawMessage } from "./message.js";

/** @import {Action, Perform, View} from "./seat.js" */

const log = part("div", "messages");
const scroller = part("main", "scroller");

/** @type {Map<string, {source: string, node: HTMLElement}>} */
const drawn = new Map();
/** @type {View | undefined} */
let latest;
/** @type {string | undefined} The message that was last acted on. */
let inUse;
let awaitsReply = false;

/** Holds the message that is acted on still, and brings a new one that answers into sight. @param {Action} action */
export function noteAction({ message }) {
  [inUse, awaitsReply] = [message, true];
}

/**
 * @param {View} view
 * @param {Perform} perform
 * @param {{focus(): void}} fallback takes the focus from a message that has no control left
 */
export async function showMessages(view, perform, fallback) {
  latest = view;
  const changed = view.messages
    .map((message, index) => ({ message, index, source: JSON.stringify(message) }))
    .filter(({ message, source }) => drawn.get(message.id)?.source !== source)
    .map((change) => ({ ...change, node: drawMessage(change.message, view, perform) }));
  // An old picture stays until its successor is ready.
  const pictures = changed.filter(({ message }) => drawn.has(message.id)).flatMap(({ node }) => [...node.querySelectorAll("img")]);
  await Promise.allSettled(pictures.map((picture) => picture.decode()));
  if (latest !== view) return;

  const restoreScroll = holdScroll();
  for (const [id, { node }] of drawn) {
    if (view.messages.some((message) => message.id === id)) continue;
    node.remove();
    drawn.delete(id);
  }
  let follow = false;
  for (const { message, index, source, node } of changed) {
    const old = drawn.get(message.id)?.node;
    drawn.set(message.id, { source, node: old ?? node });
    if (old) keepingFocus(old, fallback, () => update(old, node));
    else log.insertBefore(node, log.children[index] ?? null);
    follow ||= !old && awaitsReply;
    awaitsReply &&= !follow && message.id !== inUse;
  }
  if (follow) scroller.scrollTo(0, 0); // Its end, since it is reversed.
  else restoreScroll();
}

/** Returns what keeps the foot of a message in sight where it is now. At the end of the list, the end stays instead. */
function holdScroll() {
  const { top, bottom } = scroller.getBoundingClientRect();
  const foot = (/** @type {Element} */ node) => node.getBoundingClientRect().bottom;
  const inSight = [...log.children].filter((node) => foot(node) > top && node.getBoundingClientRect().top < bottom);
  const held = inSight.find((node) => node === drawn.get(inUse ?? "")?.node) ?? inSight[0];
  if (!held || scroller.scrollTop > -1) return () => {};
  const before = foot(held);
  return () => held.isConnected && scroller.scrollBy(0, foot(held) - before);
}

/** Makes a node like another. Buttons are kept, since a tap on one that is replaced is lost. @param {ChildNode} old @param {ChildNode} next */
function update(old, next) {
  const keeps = old instanceof HTMLElement && next instanceof HTMLElement && old.tagName === next.tagName && old.matches("article, div, button");
  if (!keeps) return old.replaceWith(next);
  [old.className, old.onclick] = [next.className, next.onclick];
  old.toggleAttribute("disabled", next.hasAttribute("disabled"));
  const [had, wanted] = [[...old.childNodes], [...next.childNodes]];
  wanted.forEach((child, i) => (had[i] ? update(had[i], child) : old.append(child)));
  for (const child of had.slice(wanted.length)) child.remove();
}

/** @param {HTMLElement} node @param {{focus(): void}} fallback @param {() => void} change */
function keepingFocus(node, fallback, change) {
  const controls = () => /** @type {HTMLButtonElement[]} */ ([...node.querySelectorAll("button, select")]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  change();
  if (focused < 0) return;
  // A second Enter must not confirm what the first one only asked for.
  const safe = controls().filter((control) => !control.matches(":disabled, .danger"));
  const nearest = safe.findLast((control) => controls().indexOf(control) <= focused) ?? safe[0];
  if (nearest) nearest.focus({ preventScroll: true });
  else fallback.focus();
}
