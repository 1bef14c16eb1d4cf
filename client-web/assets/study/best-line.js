/** @file The computer's best line from the position that is shown. */

/** @import { Square } from "protocol" */
/** @import { Study } from "./study.js" */
import { button, el, set, sync, write } from "../views/dom.js";
import { squareName } from "../views/text.js";

/** One row of moves, each of which plays the line as far as itself. Without a line, the row says why there is none. */
export class BestLine {
  static #MAX_MOVES = 12;

  #label = el("span", { class: "faint" });
  #moves = el("span");
  element = el("div", { class: "best-line", role: "group", "aria-label": "Best line" }, this.#label, this.#moves);
  #study;

  /**
   * Builds the row, empty.
   * @param {Study} study
   */
  constructor(study) {
    this.#study = study;
  }

  /**
   * Shows a line, or else a note.
   * @param {Square[]} line
   * @param {string} note
   */
  show(line, note) {
    const study = this.#study;
    const beginnings = line.slice(0, BestLine.#MAX_MOVES).map((_, index) => line.slice(0, index + 1));
    write(this.#label, line.length > 0 ? "Best" : note);
    set(this.element, { "data-note": line.length === 0 });
    sync(
      this.#moves,
      beginnings,
      (squares) => squares.join(" "),
      (squares) =>
        button(squareName(study.game, squares[squares.length - 1]), () => study.play(study.current, squares)),
    );
  }
}
