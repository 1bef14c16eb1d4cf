/** @file A room's move list, with the buttons that step through it. */

/** @import { Description, PastMove } from "protocol" */
import { el, set, sync } from "../views/dom.js";
import { applyTheme } from "../views/picture.js";
import { scrollToCurrent, stepButtons } from "../views/stepping.js";
import { squareName } from "../views/text.js";

/** The moves card. It draws only nearby moves, so its cost does not grow with the game. */
export class Moves {
  static #WINDOW = 60;

  #list = el("ol", { class: "moves" });
  #game;
  #go;
  #at = 0;

  /**
   * Builds the list, empty.
   * @param {Description} game
   * @param {(moves: number) => void} go Shows the position after so many moves.
   */
  constructor(game, go) {
    this.#game = game;
    this.#go = go;
    const steps = stepButtons((by) => go(this.#at + by));
    new ResizeObserver(() => scrollToCurrent(this.#list)).observe(this.#list);
    this.element = applyTheme(el("section", { class: "past", "aria-label": "Moves" }, steps, this.#list), game);
  }

  /**
   * Lists the moves around the one that the board shows.
   * @param {PastMove[]} moves
   * @param {number} at How many have been made in the position that is shown.
   */
  show(moves, at) {
    const third = Moves.#WINDOW / 3;
    const first = Math.max(0, Math.floor(at / third) * third - 2 * third);
    const shown = moves
      .slice(first, first + Moves.#WINDOW + third)
      .map((move, index) => ({ move, number: first + index + 1 }));
    sync(
      this.#list,
      shown,
      ({ move, number }) => `${number} ${move.square}`,
      ({ number }) => this.#item(moves, number),
    );
    shown.forEach(({ number }, index) => {
      const control = /** @type {HTMLElement} */ (this.#list.children[index].firstChild);
      const isCurrent = number === at;
      if (isCurrent && !control.hasAttribute("aria-current")) requestAnimationFrame(() => scrollToCurrent(this.#list));
      set(control, { "aria-current": isCurrent && "true", tabindex: number === (at || 1) ? 0 : -1 });
    });
    if (at === 0 && this.#at !== 0) scrollToCurrent(this.#list);
    this.#at = at;
    set(this.element, { hidden: moves.length === 0 });
  }

  /**
   * One move of the list, in its seat's column. It shows the change in the mover's count, unless that is just one.
   * @param {PastMove[]} moves
   * @param {number} number
   * @returns {HTMLElement}
   */
  #item(moves, number) {
    const { square, seat, score } = moves[number - 1];
    const previous = moves[number - 2];
    const gain = previous ? score[seat] - previous.score[seat] : 1;
    const control = el(
      "button",
      { type: "button", click: () => this.#go(number) },
      el("span", {}, el("small", {}, `${number}. `), squareName(this.#game, square)),
      gain !== 1 &&
        el("small", { class: gain < 0 && "loss", "aria-hidden": "true" }, gain < 0 ? `−${-gain}` : `+${gain}`),
    );
    return el("li", { class: `seat${seat} ${seat === moves[0].seat ? "opener" : "replier"}` }, control);
  }
}
