// Slash commands as the bot registered them, and a control for each type of option.
import { el } from "./dom.js";

/** @import {Choice, Command, Option, View} from "./seat.js" */
/** @typedef {{path: string, description: string, options: Option[]}} Runnable */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

const slashCommand = 1;
export const types = { subcommand: 1, text: 3, integer: 4, boolean: 5, user: 6, channel: 7, role: 8, file: 11 };

/**
 * Lists all that can be run, with subcommands spelt out.
 * @param {View} view
 */
export function runnables(view) {
  /** @type {(command: Command, prefix: string) => Runnable[]} */
  const leaves = ({ name, description, options = [] }, prefix) =>
    options.some((option) => option.type === types.subcommand)
      ? options.flatMap((inner) => leaves(inner, `${prefix}${name} `))
      : [{ path: prefix + name, description, options }];
  return view.commands.filter((command) => command.type === slashCommand).flatMap((command) => leaves(command, ""));
}

/**
 * Reads "name:value name:value". What comes before any name is the first option's.
 * @param {string} text
 * @param {Option[]} options
 */
export function parseOptions(text, options) {
  /** @type {Map<string, string>} */
  const values = new Map();
  let name = options[0]?.name ?? "";
  for (const word of text.split(/(?<=\s)/)) {
    const named = options.find((option) => word.startsWith(`${option.name}:`));
    name = named?.name ?? name;
    values.set(name, named ? word.slice(name.length + 1) : (values.get(name) ?? "") + word);
  }
  return new Map([...values].map(([key, value]) => [key, value.trim()]));
}

/**
 * @param {Option} option
 * @param {View} view
 * @param {string} [typed] its value so far; a choice may be given by name
 * @returns {Control}
 */
export function control(option, view, typed = "") {
  const { name, required, type } = option;
  const choices = option.choices ?? choicesOfType(type, view);
  if (choices) {
    const select = el("select", { name, required }, el("option"), ...choices.map((c) => el("option", { value: String(c.value) }, c.name)));
    const same = (/** @type {string | number} */ text) => String(text).toLowerCase() === typed.toLowerCase();
    select.selectedIndex = 1 + choices.findIndex((c) => same(c.value) || same(c.name) || same(c.name.slice(1)));
    return select;
  }
  if (type === types.file) return el("input", { name, required, type: "file" });
  if (type === types.text) return el("textarea", { name, required, rows: 1, value: typed, spellcheck: false, autocapitalize: "off" });
  if (option.autocomplete) return el("input", { name, required, value: typed, inputMode: "decimal", autocomplete: "off" });
  const [min, max] = [option.min_value?.toString(), option.max_value?.toString()];
  return el("input", { name, required, type: "number", min, max, value: typed });
}

/** @param {number} type @param {View} view @returns {Choice[] | undefined} */
function choicesOfType(type, view) {
  const people = view.people.map((user) => ({ name: `@${user.global_name}`, value: user.id }));
  const roles = view.roles.map((role) => ({ name: `@${role.name}`, value: role.id }));
  return {
    [types.boolean]: [{ name: "True", value: "true" }, { name: "False", value: "false" }],
    [types.user]: people,
    [types.role]: roles,
    [types.channel]: view.channels.map((channel) => ({ name: `#${channel.name}`, value: channel.id })),
  }[type];
}

/**
 * Collects the values and the files of the controls that have one.
 * @param {Control[]} controls
 */
export function filledIn(controls) {
  /** @type {Record<string, string>} */
  const values = {};
  /** @type {[string, File][]} */
  const files = [];
  for (const box of controls) {
    if (box instanceof HTMLInputElement && box.files?.length) files.push([box.name, box.files[0]]);
    else if (box instanceof HTMLInputElement && box.type === "checkbox") values[box.name] = String(box.checked);
    else if (box.value.trim()) values[box.name] = box.value;
  }
  return { values, files };
}
