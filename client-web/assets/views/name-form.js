/** @file Asks for a name on its own, outside the forms that start a game. */

import { dialog } from "./dialog.js";
import { el } from "./dom.js";
import { checkedNameField, form } from "./fields.js";

/**
 * A form with one name, which may be left empty.
 * @param {string} label
 * @param {(name: string) => void} save
 * @param {string} [name] What the field starts with.
 * @returns {HTMLFormElement}
 */
export function nameForm(label, save, name = "") {
  const field = checkedNameField(label, name, (typed) => (name = typed));
  const element = form(() => save(name), field, el("button", { class: "primary" }, "Save"));
  element.classList.add("inline");
  return element;
}

/**
 * Opens a dialog with that form, which closes when the name is saved.
 * @param {string} title
 * @param {(name: string) => void} save
 * @param {string} [name] What the field starts with.
 */
export function nameDialog(title, save, name) {
  const closeAndSave = (/** @type {string} */ typed) => {
    element.close();
    save(typed);
  };
  const element = dialog(title, nameForm("Name", closeAndSave, name));
}
