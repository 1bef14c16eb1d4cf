/** @file Modal dialogs, which close with Escape, a click outside, or the page that opened them. */

/** @import { Child } from "./dom.js" */
import { button, el } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Opens a dialog.
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLDialogElement}
 */
export function dialog(title, ...content) {
  const close = button(icon("cross"), () => element.close(), { class: "close quiet", "aria-label": "Close" });
  const element = el("dialog", { "aria-label": title }, el("div", {}, el("h2", {}, title), ...content, close));
  element.addEventListener("close", () => element.remove());
  // Selecting text by dragging out of the dialog also ends in a click outside it.
  let isPressedOutside = false;
  element.addEventListener("pointerdown", (event) => (isPressedOutside = event.target === element));
  element.addEventListener("click", (event) => {
    if (isPressedOutside && event.target === element) element.close();
  });
  document.querySelector("main")?.append(element);
  element.showModal();
  return element;
}

/**
 * Asks before something that cannot be undone. The focus starts on the harmless answer.
 * @param {string} question
 * @param {string} yes
 * @param {() => void} then
 * @param {"primary" | "danger"} [style] The look of the button that agrees.
 * @returns {HTMLDialogElement}
 */
export function confirm(question, yes, then, style = "primary") {
  const no = button("Cancel", () => element.close(), { autofocus: true });
  const agree = () => {
    element.close();
    then();
  };
  const element = dialog(question, el("p", { class: "row" }, button(yes, agree, { class: style }), no));
  return element;
}
