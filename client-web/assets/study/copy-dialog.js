/** @file The dialog that gives the position, the moves and a link as text to copy. */

/** @import { App } from "../app.js" */
/** @import { Study } from "./study.js" */
import { copyField } from "../views/clipboard.js";
import { dialog } from "../views/dialog.js";
import { button, el, write } from "../views/dom.js";

/**
 * Opens the dialog, for the position that is shown and the whole line that it is on.
 * @param {App} app
 * @param {Study} study
 */
export async function copyDialog(app, study) {
  const { current, position, link } = study;
  const status = el("p", { class: "faint", role: "status" });
  const [positionRow, movesRow, linkRow] = ["Position", "Transcript", "Link"].map((label) => row(label, status));
  positionRow.field.value = position.text;
  linkRow.field.value = app.api.page(link);
  dialog("Copy", positionRow.element, movesRow.element, linkRow.element, status);
  try {
    const line = await study.wholeLine();
    movesRow.field.value = line.transcript;
    if (!study.tree.isRecorded(current)) linkRow.field.value = app.api.page(`${line.link}&at=${current.number}`);
  } catch (error) {
    write(status, /** @type {Error} */ (error).message);
  }
}

/**
 * One text, with the button that copies it.
 * @param {string} label
 * @param {HTMLElement} status Says whether it was copied.
 * @returns {{ element: HTMLElement, field: HTMLTextAreaElement }}
 */
function row(label, status) {
  /** @type {HTMLTextAreaElement} */
  const field = el("textarea", { readonly: true, rows: 2, focus: () => field.select() });
  const copy = async () => {
    write(status, field.value ? `${label}: ${await copyField(field)}` : `${label}: There is nothing to copy.`);
  };
  const control = button("Copy", copy, { "aria-label": `Copy the ${label.toLowerCase()}` });
  return { field, element: el("div", { class: "copy-row" }, el("label", { class: "field" }, label, field), control) };
}
