/** @file The controls that choose a quick match's clock, and whether it is rated. */

/** @import { TimeControl } from "protocol" */
/** @import { App } from "../app.js" */
import { chooseTerms, chosenTerms } from "../state/quick-terms.js";
import { el } from "./dom.js";
import { checkbox, choice } from "./fields.js";
import { clockText } from "./text.js";

/**
 * Builds the controls, unless the server offers no choice. Only a player who is signed in may choose rated.
 * @param {App} app
 * @param {() => void} [changed] Called once a new choice is remembered.
 * @returns {HTMLElement | undefined}
 */
export function quickOptions(app, changed) {
  const { clock, rated } = chosenTerms(app.store, app.presets);
  if (!clock) return undefined;
  const clocks = /** @type {TimeControl[]} */ (app.presets.quick_clocks);
  const choices = clocks.map(clockText).map((text) => [text, text]);
  const { label, select } = choice("Quick match clock", choices, clockText(clock));
  const box = checkbox("Rated", rated);
  const change = () => {
    chooseTerms(app.store, clocks[select.selectedIndex], box.input.checked);
    changed?.();
  };
  return el("div", { class: "quick-options", change }, label, app.session.player && box.label);
}
