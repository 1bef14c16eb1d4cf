/** @file The move list, the graph of the counts, and the controls that step through a game. */

/** @import { Description, PastMove } from "protocol" */
import { button, el, set, svg, sync } from "../views/dom.js";
import { icon } from "../views/icons.js";
import { applyTheme } from "../views/picture.js";
import { squareName } from "../views/text.js";

/** The moves card. It draws only nearby moves and a sample of the counts, so its cost does not grow with the game. */
export class Review {
  static #WINDOW = 60;
  static #SAMPLES = 120;

  #list = el("ol", { class: "moves" });
  #lines = [0, 1].map((seat) => svg("path", { class: `seat${seat}` }));
  #pointer = svg("path", { class: "pointer" });
  /** @type {HTMLInputElement} */
  #slider;
  #chart;
  #game;
  #go;
  #at = 0;

  /**
   * Builds the controls.
   * @param {Description} game
   * @param {(moves: number) => void} go Shows the position after so many moves.
   */
  constructor(game, go) {
    this.#game = game;
    this.#go = go;
    this.#slider = el("input", {
      type: "range",
      min: 0,
      "aria-label": "Move shown",
      input: () => go(this.#slider.valueAsNumber),
    });
    const graph = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" },
      ...this.#lines,
      this.#pointer,
    );
    set(graph, {
      "aria-label": `Graph of the counts: ${game.pieces[0].colour} solid, ${game.pieces[1].colour} dashed`,
    });
    this.#chart = el("div", { class: "chart" }, graph, this.#slider);
    const step = (/** @type {string} */ name, /** @type {string} */ label, /** @type {number} */ by) =>
      button(icon(name), () => go(this.#at + by), { class: "quiet", "aria-label": label, title: label });
    const steps = el(
      "div",
      { class: "steps", "data-repeats": true },
      step("first", "First position", -Infinity),
      step("previous", "Previous move", -1),
      step("next", "Next move", 1),
      step("last", "Latest move", Infinity),
    );
    new ResizeObserver(() => this.#scrollToCurrent()).observe(this.#list);
    this.element = applyTheme(
      el("section", { class: "past", "aria-label": "Moves" }, steps, this.#chart, this.#list),
      game,
    );
  }

  /** Focuses the slider, so that the arrow keys step through the game. */
  focus() {
    this.#slider.focus();
  }

  /**
   * Lists the moves around the one that the board shows, and draws the graph if it is wanted.
   * @param {PastMove[]} moves
   * @param {number} at How many have been made in the position that is shown.
   * @param {boolean} hasGraph
   */
  show(moves, at, hasGraph) {
    const third = Review.#WINDOW / 3;
    const first = Math.max(0, Math.floor(at / third) * third - 2 * third);
    const shown = moves
      .slice(first, first + Review.#WINDOW + third)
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
      if (isCurrent && !control.hasAttribute("aria-current")) requestAnimationFrame(() => this.#scrollToCurrent());
      set(control, { "aria-current": isCurrent && "true", tabindex: number === (at || 1) ? 0 : -1 });
    });
    if (at === 0 && this.#at !== 0) this.#scrollToCurrent();
    this.#at = at;
    set(this.element, { hidden: moves.length === 0 });
    set(this.#chart, { hidden: !hasGraph });
    if (hasGraph) this.#plot(moves, at);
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

  /** Scrolls the list, and only the list, so that the move that is shown is in its middle, between whole rows. */
  #scrollToCurrent() {
    const row = this.#list.querySelector("[aria-current]")?.parentElement;
    const rowsAbove = row ? Math.floor(this.#list.clientHeight / 2 / row.offsetHeight) : 0;
    this.#list.scrollTop = row ? row.offsetTop - rowsAbove * row.offsetHeight : 0;
  }

  /**
   * Draws both counts on one scale, and a line at the move that is shown.
   * @param {PastMove[]} moves
   * @param {number} at
   */
  #plot(moves, at) {
    const count = Math.min(moves.length, Review.#SAMPLES);
    const samples = Array.from({ length: count }, (_, index) => Math.ceil(((index + 1) * moves.length) / count));
    const highest = Math.max(1, ...samples.flatMap((number) => moves[number - 1].score));
    const x = (/** @type {number} */ number) => ((100 * number) / (moves.length || 1)).toFixed(1);
    this.#lines.forEach((line, seat) => {
      const points = samples.map(
        (number) => `${x(number)} ${(96 - (90 * moves[number - 1].score[seat]) / highest).toFixed(1)}`,
      );
      set(line, { d: points.length > 0 && `M${points.join("L")}` });
    });
    set(this.#pointer, { d: `M${x(at)} 0v100` });
    set(this.#slider, { max: moves.length, "aria-valuetext": `Move ${at} of ${moves.length}` });
    this.#slider.value = String(at);
  }
}
