// The forms that the bot opens.
import { el } from "./dom.js";
import { filledIn } from "./options.js";
import { send } from "./seat.js";

/** @import {Component, Form} from "./seat.js" */

const fileUpload = 19;
const paragraphStyle = 2;

/**
 * @param {Form} form
 * @param {string | undefined} id
 * @param {() => void} onClose
 */
export function openForm({ title, components }, id, onClose) {
  const fields = components.flatMap((row) => (row.component ? { ...row.component, label: row.label } : (row.components ?? [])));
  const controls = fields.map(fieldControl);
  const problem = el("p", { role: "alert" });
  const submit = el("button", "primary", "Submit");
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = el("form", {},
    el("h2", {}, title),
    ...fields.map((field, i) => el("label", {}, el("b", {}, field.label, controls[i].required && " *"), controls[i])),
    problem,
    el("div", "actions", submit, cancel));
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { ariaLabel: title }, form);

  form.onsubmit = async (event) => {
    event.preventDefault();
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

/** @param {Component} field */
function fieldControl({ type, custom_id: name, required = true, style, options, placeholder, value, max_length: maxLength = 4000 }) {
  if (type === fileUpload) return el("input", { name, required, type: "file" });
  if (options) return el("select", { name, required }, el("option"), ...options.map((o) => el("option", { value: o.value }, o.label)));
  const box = { name, required, placeholder, value, maxLength, spellcheck: false };
  return style === paragraphStyle ? el("textarea", { ...box, rows: 7 }) : el("input", box);
}
