// Keeps the page in step with what the chosen person sees in the chosen place.
import { Composer } from "./composer.js";
import { complain, el, part } from "./dom.js";
import { openForm } from "./form.js";
import { fromNow } from "./markdown.js";
import { drawMessage } from "./message.js";
import { runnables } from "./options.js";
import { send, sit, stopped } from "./seat.js";

/** @import {Perform, View} from "./seat.js" */

const person = part("select", "person");
const place = part("select", "place");
const log = part("div", "messages");

/** @type {View} */
let view = { me: "", bot: { id: "", global_name: "" }, people: [], roles: [], channels: [], commands: [], messages: [] };
/** @type {Map<string, {source: string, node: HTMLElement}>} */
const drawn = new Map();

/** @type {Perform} */
async function perform(action) {
  const { error, form, form_id } = await send(action);
  complain(error);
  if (form) openForm(form, form_id, view, () => document.activeElement === document.body && composer.focus());
  return !error;
}

const composer = new Composer(() => view, perform);

/** @param {View} next */
function show(next) {
  view = next;
  if (person.length === 0) {
    person.append(...view.people.map((user) => el("option", {}, user.global_name)));
    place.append(...view.channels.map((channel) => el("option", {}, `#${channel.name}`)), el("option", {}, "a DM"));
  }
  showWelcome();
  showMessages();
}

function showWelcome() {
  const offered = new Map(runnables(view).map((command) => [command.path, command.description]));
  const examples = (view.examples ?? []).filter((example) => offered.has(example.command));
  part("section", "welcome").hidden = view.messages.length > 0;
  part("div", "examples").replaceChildren(...examples.map(({ command, line }) =>
    el("button", { onclick: () => composer.run(line) },
      el("code", {}, el("b", {}, `/${command}`), line.slice(command.length + 1)), el("small", {}, offered.get(command)))));
}

/** Redraws only what changed, so that pictures, the focus and the scroll stay put. */
function showMessages() {
  for (const [id, { node }] of drawn) {
    if (view.messages.some((message) => message.id === id)) continue;
    node.remove();
    drawn.delete(id);
  }
  view.messages.forEach((message, i) => {
    const source = JSON.stringify(message);
    const old = drawn.get(message.id);
    if (old?.source === source) return;
    const node = drawMessage(message, view, perform);
    drawn.set(message.id, { source, node });
    if (old) return replaceKeepingFocus(old.node, node);
    log.insertBefore(node, log.children[i] ?? null);
    document.querySelector("main")?.scrollTo(0, 0); // Its end, since it is reversed.
  });
}

/** @param {HTMLElement} old @param {HTMLElement} node */
function replaceKeepingFocus(old, node) {
  const controls = (/** @type {HTMLElement} */ within) => /** @type {HTMLButtonElement[]} */ ([...within.querySelectorAll("button, select")]);
  const focused = controls(old).findIndex((control) => control === document.activeElement);
  old.replaceWith(node);
  if (focused >= 0) (controls(node).findLast((control, i) => i <= focused && !control.disabled) ?? composer).focus();
}

function takeSeat() {
  composer.close();
  sit(Math.max(0, person.selectedIndex), Math.max(0, place.selectedIndex), show, (connected) => complain(connected ? "" : stopped));
}

person.onchange = place.onchange = takeSeat;
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length || document.querySelector("dialog")) return;
  event.preventDefault();
  composer.attach([...event.dataTransfer.files]);
  composer.focus();
};
setInterval(() => {
  for (const time of document.querySelectorAll("time")) {
    if (time.className === "relative") time.textContent = fromNow(new Date(time.dateTime));
  }
}, 5000);
takeSeat();
