/** @file What the study board draws on its squares: the values, the better move and the game's next move. */

/** @import { Description, Grade, Square, Values } from "protocol" */
import { el, sync } from "../views/dom.js";
import { forSeat } from "./evaluator.js";
import { gradeMark, signed } from "./words.js";

/**
 * What to draw.
 * @typedef {object} Marked
 * @property {Values} [values]
 * @property {number} [mover] The seat from whose side the values are shown.
 * @property {Square | null} [better] The move that should have been played instead of the last.
 * @property {Square} [played] The move that the game went on with.
 * @property {{ square: Square, grade: Grade }} [graded] A mistake.
 */

/** @typedef {{ square: Square, style: string, text: string, words: string }} Mark */

/** A layer over the board. Screen readers get its marks as words in the labels of the board's own cells. */
export class Marks {
  /** A board with more columns than this has no room for decimals. */
  static #MAX_COLUMNS_FOR_DECIMALS = 10;

  element = el("div", { class: "marks", "aria-hidden": "true" });
  #game;

  /**
   * Builds the layer, empty.
   * @param {Description} game
   */
  constructor(game) {
    this.#game = game;
    this.element.style.setProperty("--columns", String(game.columns.length));
    this.element.style.setProperty("--rows", String(game.rows.length));
  }

  /**
   * Draws the marks.
   * @param {Marked} marked
   * @returns {Map<string, string>} The same in words, by `row,column`.
   */
  show({ values, mover, better, played, graded }) {
    const marks = values && mover !== undefined ? this.#valueMarks(values, mover) : [];
    if (better) marks.push({ square: better, style: "better", text: "", words: "was the better move" });
    if (played) marks.push({ square: played, style: "played", text: "", words: "played in the game" });
    if (graded)
      marks.push({ ...graded, style: `graded ${graded.grade}`, text: gradeMark(graded.grade), words: graded.grade });
    sync(this.element, marks, ({ square, style, text }) => `${square} ${style} ${text}`, draw);
    const notes = new Map();
    for (const { square, words } of marks) {
      notes.set(String(square), [notes.get(String(square)), words].filter(Boolean).join(", "));
    }
    return notes;
  }

  /**
   * A mark for each legal move, with its value for the mover.
   * @param {Values} values
   * @param {number} mover
   * @returns {Mark[]}
   */
  #valueMarks({ moves }, mover) {
    const isCramped = this.#game.columns.length > Marks.#MAX_COLUMNS_FOR_DECIMALS;
    return moves.map(({ square, value, exact }) => {
      const own = forSeat(value, mover);
      const isBest = value === moves[0].value;
      return {
        square,
        style: ["value", exact && "exact", isBest && "best"].filter(Boolean).join(" "),
        text: signed(own, exact || isCramped || Math.abs(own) >= 9.95),
        words: `${exact ? "exactly" : "about"} ${signed(own, exact)}${isBest ? ", best" : ""}`,
      };
    });
  }
}

/**
 * One mark, in its square's place.
 * @param {Mark} mark
 * @returns {HTMLElement}
 */
function draw({ square: [row, column], style, text }) {
  const element = el("span", { class: style }, text);
  element.style.gridArea = `${row + 1} / ${column + 1}`;
  return element;
}
