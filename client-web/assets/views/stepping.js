/** @file What the move lists of a room and of the study board share. */

import { button, el } from "./dom.js";
import { icon } from "./icons.js";

/**
 * The four buttons that step through a game.
 * @param {(by: number) => void} step Goes so many moves on, or back. For either end, that is infinite.
 * @returns {HTMLElement}
 */
export function stepButtons(step) {
  const control = (/** @type {string} */ name, /** @type {string} */ label, /** @type {number} */ by) =>
    button(icon(name), () => step(by), { class: "quiet", "aria-label": label, title: label });
  return el(
    "div",
    { class: "steps", "data-repeats": true },
    control("first", "First position", -Infinity),
    control("previous", "Previous move", -1),
    control("next", "Next move", 1),
    control("last", "Latest move", Infinity),
  );
}

/**
 * Scrolls a move list, and only the list, so that the move that is shown is in its middle, between whole rows.
 * @param {HTMLElement} list
 */
export function scrollToCurrent(list) {
  const move = list.querySelector("[aria-current]");
  if (!(move instanceof HTMLElement)) return void (list.scrollTop = 0);
  const rowsAbove = Math.floor(list.clientHeight / 2 / move.offsetHeight);
  list.scrollTop = move.offsetTop - rowsAbove * move.offsetHeight;
}
