// The forms that the bot opens.
import { el } from "./dom.js";
import { formatter } from "./message.js";
import { control as optionControl, filledIn, types } from "./options.js";
import { send } from "./seat.js";

/** @import {Component, Form, View} from "./seat.js" */

const userSelect = 5;
const fileUpload = 19;
const checkbox = 23;
const paragraphStyle = 2;

/**
 * @param {Form} form
 * @param {string | undefined} id
 * @param {View} view
 * @param {() => void} onClose
 */
export function openForm({ title, components }, id, view, onClose) {
  const problem = el("p", { role: "alert" });
  const submit = el("button", "primary", "Submit");
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = el("form", {},
    el("h2", {}, title),
    ...components.map((part) => drawPart(part, view)),
    problem,
    el("div", "actions", submit, cancel));
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { ariaLabel: title }, form);

  form.onsubmit = async (event) => {
    event.preventDefault();
    const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    // A field that is left out would keep the value that it came with.
    const blanks = Object.fromEntries(controls.filter((box) => !box.value.trim()).map((box) => [box.name, ""]));
    const { values, files } = filledIn(controls);
    submit.disabled = true;
    const { error } = await send({ kind: "submit", name: id, values: { ...blanks, ...values }, files });
    submit.disabled = false;
    if (error) problem.textContent = error;
    else dialog.close();
  };
  dialog.onclose = () => {
    dialog.remove();
    onClose();
  };
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Component} part @param {View} view */
function drawPart({ content = "", label, description, component }, view) {
  if (!component) return el("div", "text", formatter(view)(content));
  const control = fieldControl(component, view);
  return el("label", {}, el("b", {}, label, control.required && " *"), description && el("small", {}, description), control);
}

/** @param {Component} field @param {View} view */
function fieldControl({ type, custom_id: name, required = true, style, options, placeholder, value, default: checked }, view) {
  if (type === userSelect) return optionControl({ name: name ?? "", description: "", required, type: types.user }, view);
  if (type === checkbox) return el("input", { name, checked, type: "checkbox" });
  if (type === fileUpload) return el("input", { name, required, type: "file" });
  if (options) return el("select", { name, required }, el("option", { value: "" }, placeholder), ...options.map((o) => el("option", { value: o.value, selected: o.default }, o.label)));
  const box = { name, required, placeholder, value, maxLength: 4000, spellcheck: false };
  return style === paragraphStyle ? el("textarea", { ...box, rows: 7 }) : el("input", box);
}
