/** @file Form fields that several pages share. */

/** @import { Store } from "../state/store.js" */
import { el } from "./dom.js";

/**
 * The player's name, which is remembered as it is typed. One that is too long is refused, never cut.
 * @param {Store} store
 * @returns {HTMLLabelElement}
 */
export function nameField(store) {
  const MAX_CHARS = 40;
  const remember = () => {
    const isTooLong = [...input.value.trim()].length > MAX_CHARS;
    input.setCustomValidity(isTooLong ? `A name has at most ${MAX_CHARS} characters.` : "");
    if (input.reportValidity()) store.set("name", input.value.trim());
  };
  const input = el("input", {
    value: store.get("name"),
    autocomplete: "nickname",
    placeholder: "Optional",
    input: remember,
  });
  return el("label", { class: "field" }, "Your name", input);
}

/**
 * A form that calls a function rather than load a page.
 * @param {() => void} submit
 * @param {...Node} children
 * @returns {HTMLFormElement}
 */
export function form(submit, ...children) {
  const handle = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return el("form", { submit: handle }, ...children);
}
