/** @file Form fields that several pages share. */

/** @import { Store } from "../state/store.js" */
/** @import { Child } from "./dom.js" */
import { el, write } from "./dom.js";

/**
 * Why the server would refuse a name, or nothing if it would take it.
 * @param {string} name
 * @returns {string}
 */
export function nameProblem(name) {
  const MAX_CHARS = 40;
  const { length } = [...name];
  return length > MAX_CHARS ? `A name has at most ${MAX_CHARS} characters, and this has ${length}.` : "";
}

/**
 * The field for the player's own name, which is remembered as it is typed. A dialog's field and the page's agree.
 * @param {Store} store
 * @returns {HTMLElement}
 */
export function nameField(store) {
  const field = checkedNameField("Your name", store.get("name"), (name) => {
    store.set("name", name);
    for (const input of document.querySelectorAll("input")) {
      if (!input.closest(".own-name") || input.value.trim() === name) continue;
      input.value = name;
      input.dispatchEvent(new Event("input"));
    }
  });
  field.classList.add("own-name");
  return field;
}

/**
 * A field for a name. One that is too long is kept whole, explained, and keeps its form from being submitted.
 * @param {string} label
 * @param {string | undefined} value
 * @param {(name: string) => void} changed
 * @returns {HTMLElement}
 */
export function checkedNameField(label, value, changed) {
  const problem = el("p", { class: "problem", role: "status" });
  const input = el("input", { value, autocomplete: "nickname", placeholder: "Optional" });
  const check = () => {
    input.setCustomValidity(nameProblem(input.value.trim()));
    write(problem, input.validationMessage);
  };
  input.addEventListener("input", () => {
    check();
    changed(input.value.trim());
  });
  check();
  return el("div", {}, el("label", { class: "field" }, label, input), problem);
}

/**
 * A labelled choice, set to an earlier value if that is still offered.
 * @param {string} text
 * @param {string[][]} choices Values, each with its words.
 * @param {string} [earlier]
 * @returns {{ label: HTMLLabelElement, select: HTMLSelectElement }}
 */
export function choice(text, choices, earlier) {
  const select = el(
    "select",
    { "aria-label": text },
    ...choices.map(([value, words]) => el("option", { value, selected: value === earlier }, words)),
  );
  return { label: el("label", { class: "field" }, text, select), select };
}

/**
 * A labelled box to tick.
 * @param {Child} text
 * @param {boolean} [checked]
 * @returns {{ label: HTMLLabelElement, input: HTMLInputElement }}
 */
export function checkbox(text, checked = false) {
  const input = el("input", { type: "checkbox", checked });
  return { label: el("label", { class: "check" }, input, text), input };
}

/**
 * A form that calls a function rather than load a page.
 * @param {() => void} submit
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(submit, ...children) {
  const handle = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return el("form", { submit: handle }, ...children);
}
