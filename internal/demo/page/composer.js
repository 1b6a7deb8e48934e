// The box at the bottom: a plain message, or a command with a control for each option.
import { complain, el, part } from "./dom.js";
import { control, filledIn, parseOptions, runnables } from "./options.js";
import * as popup from "./popup.js";
import { send } from "./seat.js";

/** @import {Control, Runnable} from "./options.js" */
/** @import {Perform, View} from "./seat.js" */

const form = part("form", "composer");
const panel = part("div", "command");
const line = part("div", "line");
const text = part("textarea", "text");
const upload = part("input", "upload");

/** @param {HTMLInputElement} box @param {File} file */
function putFile(box, file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  box.files = transfer.files;
}

export class Composer {
  /** @type {{path: string, controls: Control[]} | undefined} The command being filled in. */
  #open;
  /** @type {File[]} Those that wait for a message or a command. */
  #files = [];
  #sending = false;
  #view;
  #perform;

  /** @param {() => View} view @param {Perform} perform */
  constructor(view, perform) {
    this.#view = view;
    this.#perform = perform;
    popup.connect(text);
    text.oninput = text.onfocus = () => this.#listCommands();
    part("button", "attach").onclick = () => upload.click();
    upload.onchange = () => {
      this.attach([...(upload.files ?? [])]);
      upload.value = "";
      this.focus();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    form.onkeydown = (event) => this.#onKey(event);
  }

  /** @param {string} typed a whole command, such as "/name option:value" */
  run(typed) {
    this.close();
    text.value = typed;
    this.#submit();
  }

  /** Opens a command to be filled in, as a click on its mention does. @param {string} path with its slash */
  begin(path) {
    const command = runnables(this.#view()).find((c) => `/${c.path}` === path);
    if (command) this.#show(command);
    this.focus();
  }

  /** @param {File[]} files for the open command's file options, the empty ones first, or else for what is sent next */
  attach(files) {
    const boxes = [...panel.querySelectorAll("input")].filter((box) => box.type === "file");
    if (boxes.length === 0) return this.#hold([...this.#files, ...files]);
    boxes.sort((a, b) => Number(a.value !== "") - Number(b.value !== ""));
    files.slice(0, boxes.length).forEach((file, i) => putFile(boxes[i], file));
    this.#hold(files.slice(boxes.length));
  }

  focus() {
    if (panel.contains(document.activeElement)) return;
    (this.#open ? (this.#open.controls[0] ?? panel.querySelector("button")) : text)?.focus();
  }

  /** Puts the open command away. */
  close() {
    [this.#open, panel.hidden, line.hidden] = [undefined, true, false];
    panel.replaceChildren(); // Its required controls would hold up a plain message.
    popup.close();
    complain();
  }

  /** @param {File[]} files */
  #hold(files) {
    this.#files = files;
    part("div", "pending").replaceChildren(...files.map((file) => {
      const onclick = () => this.#hold(files.filter((other) => other !== file));
      return el("button", { type: "button", ariaLabel: `Remove ${file.name}`, onclick }, `${file.name} ×`);
    }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented || event.isComposing) return;
    if (event.key === "Escape") this.#backToLine();
    const inBox = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLSelectElement;
    if (event.key === "Enter" && !event.shiftKey && inBox) {
      event.preventDefault();
      form.requestSubmit();
    }
  }

  #listCommands() {
    const typed = text.value.slice(1).toLowerCase();
    const all = text.value.startsWith("/") ? runnables(this.#view()) : [];
    const matches = new Set([...all.filter((c) => c.path.startsWith(typed)), ...all.filter((c) => c.path.includes(typed))]);
    popup.open(text, [...matches].map((command) => ({
      label: `/${command.path}`,
      hint: command.description,
      choose: () => {
        this.#show(command);
        this.focus();
      },
    })), 0);
  }

  /** @param {Runnable} command @param {Map<string, string>} typed */
  #show({ path, description, options }, typed = new Map()) {
    const controls = options.map((option) => control(option, this.#view(), typed.get(option.name)));
    controls.filter((_, i) => options[i].autocomplete).forEach((box) => this.#autocomplete(path, box, controls));
    panel.replaceChildren(
      el("p", {}, el("b", {}, `/${path}`), " ", el("small", {}, description)),
      el("div", "options", ...options.map((option, i) =>
        el("label", {}, el("b", {}, option.name, option.required && " *"), controls[i], el("small", {}, option.description)))),
      el("div", "actions", el("button", "primary", "Send"), el("button", { type: "button", onclick: () => this.#backToLine() }, "Cancel")));
    [this.#open, text.value, panel.hidden, line.hidden] = [{ path, controls }, "", false, true];
    for (const box of panel.querySelectorAll("input")) {
      const named = this.#files.findIndex((file) => file.name === typed.get(box.name));
      if (box.type === "file" && named >= 0) putFile(box, this.#files.splice(named, 1)[0]);
    }
    this.attach(this.#files.splice(0));
    return controls;
  }

  /** @param {string} name @param {Control} box @param {Control[]} controls */
  #autocomplete(name, box, controls) {
    popup.connect(box);
    box.oninput = box.onfocus = async () => {
      const asked = box.value;
      const { choices = [] } = await send({ kind: "suggest", name, focus: box.name, values: filledIn(controls).values });
      if (box.value !== asked || document.activeElement !== box) return;
      popup.open(box, choices.map((c) => ({ label: c.name, choose: () => (box.value = String(c.value)) })), -1);
    };
  }

  #backToLine() {
    this.close();
    this.focus();
  }

  /** Opens the command that is typed out in the box, and tells whether it is fit to send. */
  #readCommand() {
    const typed = text.value.trim().slice(1);
    const words = typed.replace(/\s/g, " ");
    const command = runnables(this.#view()).find((c) => typed === c.path || (c.options.length > 0 && words.startsWith(`${c.path} `)));
    if (!command) {
      complain(`You have no command /${words.slice(0, 40)} here. Type / to see them all.`);
      return false;
    }
    const values = parseOptions(typed.slice(command.path.length), command.options);
    const lost = this.#show(command, values).find((box) => values.get(box.name) && !box.value);
    if (lost) complain(`${lost.name} cannot be “${values.get(lost.name)}”.`);
    lost?.focus();
    return !lost && form.reportValidity();
  }

  async #submit() {
    if (this.#sending || (!this.#open && text.value.startsWith("/") && !this.#readCommand())) return;
    const command = this.#open;
    this.#sending = true;
    const sent = await this.#perform(command
      ? { kind: "run", name: command.path, ...filledIn(command.controls) }
      : { kind: "post", text: text.value, files: this.#files.map((file) => ["file", file]) });
    this.#sending = false;
    if (!sent) return this.focus();
    if (!command) this.#hold([]);
    text.value = "";
    this.#backToLine();
  }
}
