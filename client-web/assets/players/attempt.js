/** @file Runs a request that a player has asked for, and shows why it failed. */

import { dialog } from "../views/dialog.js";
import { el, set, write } from "../views/dom.js";

/**
 * A form that posts nothing itself. It takes one submission at a time, and explains a failure above its button.
 * @param {string} label The button's.
 * @param {() => Promise<unknown>} submit
 * @param {import("../views/dom.js").Child[]} fields
 * @param {"primary" | "danger"} [style] The button's.
 * @returns {HTMLFormElement}
 */
export function requestForm(label, submit, fields, style = "primary") {
  const problem = el("p", { class: "problem", role: "alert" });
  const control = el("button", { class: style }, label);
  const handle = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (control.hasAttribute("aria-disabled")) return;
    write(problem, "");
    set(control, { "aria-disabled": "true" });
    await submit().catch((/** @type {Error} */ error) => write(problem, error.message));
    set(control, { "aria-disabled": false });
  };
  return el("form", { method: "post", submit: handle }, ...fields, problem, control);
}

/**
 * Runs a button's request, and opens a dialog if it fails.
 * @param {() => Promise<unknown>} job
 */
export async function attempt(job) {
  try {
    await job();
  } catch (error) {
    dialog("That did not work", el("p", { role: "alert" }, /** @type {Error} */ (error).message));
  }
}
