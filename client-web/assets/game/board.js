/** @file The board that is played on: its picture and labels, under a grid for the pointer, keys and screen readers. */

/** @import { Description, Square } from "protocol" */
/** @import { Frame } from "../state/animation.js" */
import { el, set } from "../views/dom.js";
import { Picture, applyTheme } from "../views/picture.js";
import { squareName } from "../views/text.js";

/** A board that reports the squares that the player chooses. */
export class Board {
  /** In a cell narrower than this many pixels a finger may miss, so the first tap only selects. */
  static #MIN_ONE_TAP_PX = 40;

  /** @type {HTMLElement[][]} */
  #cells;
  /** @type {HTMLElement} The one cell that the Tab key reaches. */
  #cursor;
  /** @type {HTMLElement | undefined} The cell that a first tap has selected. */
  #selected;
  #isTouched = false;
  #picture;
  #game;
  #listener;

  /**
   * Builds the empty board.
   * @param {Description} game
   * @param {{ choose: (square: Square) => void, select: (square: Square) => void }} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    this.#picture = new Picture(game, game.rows.length, game.columns.length);
    this.#cells = game.rows.map((_, row) => game.columns.map((_, column) => this.#cell([row, column])));
    this.#cursor = this.#cells[(game.rows.length - 1) >> 1][(game.columns.length - 1) >> 1];
    this.#cursor.tabIndex = 0;
    const rows = this.#cells.map((cells) => el("div", { role: "row" }, ...cells));
    const pointerdown = (/** @type {PointerEvent} */ event) => (this.#isTouched = event.pointerType === "touch");
    this.grid = el("div", { role: "grid", "aria-label": `${game.title} board`, pointerdown }, ...rows);
    const labels = (/** @type {string[]} */ texts, /** @type {string} */ side) =>
      el("div", { class: `labels ${side}`, "aria-hidden": "true" }, ...texts.map((text) => el("span", {}, text)));
    const surface = el("div", { class: "surface" }, this.#picture.element, this.grid);
    this.element = applyTheme(
      el("div", { class: "board" }, labels(game.columns, "across"), labels(game.rows, "down"), surface),
      game,
    );
  }

  /**
   * Draws a frame, and updates each cell's label for screen readers.
   * @param {Frame} frame
   * @param {{ options: string[], seat: number }} [turn] What may be played and by whom, when it is this player's turn.
   */
  show(frame, turn) {
    this.#picture.show(frame, turn?.options);
    set(this.grid, { "data-mover": turn?.seat });
    if (!turn) this.#select(undefined);
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const option = turn?.options[row]?.[column];
        const words = [
          squareName(this.#game, [row, column]),
          this.#game.pieces["xo".indexOf(frame.board[row]?.[column])]?.colour ?? "empty",
          String(frame.last) === String([row, column]) && "last move",
          option === "+" && "legal",
          option === "!" && "legal, but clears your cluster",
        ];
        set(cell, { "aria-label": words.filter(Boolean).join(", "), "data-open": option === "+" || option === "!" });
      }),
    );
  }

  /**
   * Selects a square, so that one tap or Enter plays it.
   * @param {Square} square
   */
  suggest([row, column]) {
    this.#focusCell(this.#cells[row][column]);
    this.#select(this.#cursor);
  }

  /**
   * One cell of the grid.
   * @param {Square} square
   * @returns {HTMLElement}
   */
  #cell(square) {
    const click = (/** @type {MouseEvent} */ event) => {
      // The second half of a double click must neither skip the move's animation nor be refused as a move.
      if (event.detail > 1 && !cell.hasAttribute("data-open")) return;
      const needsTwoTaps =
        this.#isTouched && cell.offsetWidth < Board.#MIN_ONE_TAP_PX && cell.hasAttribute("data-open");
      const isFirstTap = needsTwoTaps && this.#selected !== cell;
      this.#isTouched = false;
      this.#focusCell(cell);
      this.#select(isFirstTap ? cell : undefined);
      if (isFirstTap) this.#listener.select(square);
      else this.#listener.choose(square);
    };
    const keydown = (/** @type {KeyboardEvent} */ event) => this.#handleKey(event, square);
    const cell = el("div", { role: "gridcell", tabindex: -1, click, keydown });
    return cell;
  }

  /**
   * Handles a key on a cell: the arrows and the like move the focus, and Enter or Space plays the square.
   * @param {KeyboardEvent} event
   * @param {Square} square
   */
  #handleKey(event, [row, column]) {
    /** @type {Record<string, Square>} */
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, this.#game.columns.length - 1],
      PageUp: [0, column],
      PageDown: [this.#game.rows.length - 1, column],
    };
    const to = moves[event.key];
    const isPlay = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.metaKey || !(to || isPlay)) return;
    event.preventDefault();
    if (to) this.#focusCell(this.#cells[to[0]]?.[to[1]] ?? this.#cursor);
    else if (!event.repeat) this.#listener.choose([row, column]);
  }

  /**
   * Focuses a cell, and makes it the only one that the Tab key reaches.
   * @param {HTMLElement} cell
   */
  #focusCell(cell) {
    this.#cursor.tabIndex = -1;
    this.#cursor = cell;
    cell.tabIndex = 0;
    cell.focus();
  }

  /**
   * Marks the cell that a second tap will play.
   * @param {HTMLElement | undefined} cell
   */
  #select(cell) {
    this.#selected?.removeAttribute("aria-selected");
    this.#selected = cell;
    cell?.setAttribute("aria-selected", "true");
  }
}
