// Keeps the page in step with what the chosen person sees in the chosen place.
import { clock } from "./clock.js";
import { Composer } from "./composer.js";
import { complain, el, part } from "./dom.js";
import { openForm } from "./form.js";
import { noteAction, showMessages } from "./log.js";
import { fromNow } from "./markdown.js";
import { runnables } from "./options.js";
import { send, sit, stopped } from "./seat.js";

/** @import {Perform, View} from "./seat.js" */

const person = part("select", "person");
const place = part("select", "place");
const skip = part("select", "skip");

/** @type {View} */
let view = { me: "", bot: { id: "", global_name: "" }, people: [], roles: [], channels: [], commands: [], messages: [], skipped: 0 };
/** @type {Set<string>} The actions that the bot has yet to acknowledge. As in Discord, none can be repeated till then. */
const underWay = new Set();

/** @type {Perform} */
async function perform(action) {
  const key = JSON.stringify(action);
  if (underWay.has(key)) return false;
  underWay.add(key);
  noteAction(action);
  const { error, form, form_id } = await send(action);
  underWay.delete(key);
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
  [person.selectedIndex, place.selectedIndex] = seatInAddress();
  clock.skipped = view.skipped;
  showTimes();
  showServer();
  showWelcome();
  showMessages(view, perform, composer);
}

function showTimes() {
  const now = new Date(clock.now()).toLocaleString(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
  skip.options[0].text = clock.skipped ? now : "Skip ahead";
  for (const time of document.querySelectorAll("time")) {
    if (time.className === "relative") time.textContent = fromNow(new Date(time.dateTime));
  }
}

/** Shows what Discord has beside the messages: who is champion, and the scheduled events. */
function showServer() {
  const format = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
  const notes = (view.events ?? []).map(({ name, scheduled_start_time: start, scheduled_end_time: end }) =>
    `Event: ${name}, ${format.formatRange(new Date(start), new Date(end))}`);
  if (view.champions) notes.unshift(`Champion: ${view.champions.join(", ")}`);
  part("p", "server").hidden = notes.length === 0;
  part("p", "server").textContent = notes.join(" · ");
}

function showWelcome() {
  const offered = new Map(runnables(view).map((command) => [command.path, command.description]));
  const examples = (view.examples ?? []).filter((example) => offered.has(example.command));
  part("section", "welcome").hidden = view.messages.length > 0;
  part("div", "examples").replaceChildren(...examples.map(({ command, line }) =>
    el("button", { onclick: () => composer.run(line) },
      el("code", {}, el("b", {}, `/${command}`), line.slice(command.length + 1)), el("small", {}, offered.get(command)))));
}

/** The address holds the person and the place, as in "#1/0", so that a reload keeps them. */
function seatInAddress() {
  const [, who = 0, where = 0] = /^#(\d+)\/(\d+)$/.exec(location.hash) ?? [];
  return [Number(who), Number(where)];
}

function takeSeat() {
  const [who, where] = seatInAddress();
  composer.close();
  sit(who, where, show, (connected) => complain(connected ? "" : stopped));
}

window.onhashchange = takeSeat;
person.onchange = place.onchange = () => {
  history.replaceState(null, "", `#${person.selectedIndex}/${place.selectedIndex}`);
  takeSeat();
};
skip.onchange = () => {
  perform({ kind: "skip", name: skip.value });
  skip.selectedIndex = 0;
};
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("button.mention")) composer.begin(target.textContent ?? "");
});
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length || document.querySelector("dialog")) return;
  event.preventDefault();
  composer.attach([...event.dataTransfer.files]);
  composer.focus();
};
setInterval(showTimes, 5000);
takeSeat();
