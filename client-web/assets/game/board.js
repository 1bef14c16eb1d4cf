/** @file The board that is played on: its picture and labels, under a grid for the pointer, keys and screen readers. */

/** @import { Description, Square } from "protocol" */
/** @import { Clearing, Frame } from "../state/animation.js" */
import { el, set } from "../views/dom.js";
import { Picture, applyTheme } from "../views/picture.js";
import { squareName } from "../views/text.js";

/**
 * What lies over a position that can be played from.
 * @typedef {object} Live
 * @property {number} [seat] Whose piece a choice would place.
 * @property {string[]} [options] What may be played, when it is this player's turn.
 * @property {Square} [pending] The move that awaits the server's answer.
 * @property {Square} [premove]
 * @property {boolean} [takesPremove]
 * @property {boolean} [isBehind] Whether the frame is older than the options, which are then not drawn.
 * @property {Clearing[]} [clearings]
 * @property {Map<string, string>} [notes] More words for a screen reader, by `row,column`.
 */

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
   * @param {{ choose: (square: Square) => void, select: (square: Square) => void, cancel?: () => void }} listener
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
    const contextmenu = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      listener.cancel?.();
    };
    this.grid = el("div", { role: "grid", "aria-label": `${game.title} board`, pointerdown, contextmenu }, ...rows);
    const labels = (/** @type {string[]} */ texts, /** @type {string} */ side) =>
      el("div", { class: `labels ${side}`, "aria-hidden": "true" }, ...texts.map((text) => el("span", {}, text)));
    const surface = el("div", { class: "surface" }, this.#picture.element, this.grid);
    this.element = applyTheme(
      el("div", { class: `board ${game.layout}` }, surface, labels(game.columns, "across"), labels(game.rows, "down")),
      game,
    );
  }

  /**
   * Draws a frame, and updates each cell's label for screen readers.
   * @param {Pick<Frame, "board" | "last"> & Partial<Frame>} frame
   * @param {Live} [live]
   */
  show(frame, live) {
    this.#picture.show(frame, live?.isBehind ? undefined : live?.options, live?.clearings);
    set(this.grid, { "data-mover": live?.seat });
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const key = String([row, column]);
        const option = live?.options?.[row]?.[column];
        const piece = this.#game.pieces["xo".indexOf(frame.board[row]?.[column])];
        const chosen = key === String(live?.pending) ? "pending" : key === String(live?.premove) && "premove";
        const words = [
          squareName(this.#game, [row, column]),
          piece?.colour ?? "empty",
          key === String(frame.last) && "last move",
          option === "+" && "legal",
          option === "!" && "legal, but clears your cluster",
          chosen,
          live?.notes?.get(key),
        ];
        const isOpen = option === "+" || option === "!" || Boolean(live?.takesPremove && !piece && !chosen);
        set(cell, { "aria-label": words.filter(Boolean).join(", "), "data-open": isOpen, "data-chosen": chosen });
        if (cell === this.#selected && !isOpen) this.#select(undefined);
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
    const click = () => {
      const needsTwoTaps =
        this.#isTouched && cell.offsetWidth < Board.#MIN_ONE_TAP_PX && cell.hasAttribute("data-open");
      const isFirstTap = needsTwoTaps && this.#selected !== cell;
      this.#focusCell(cell);
      this.#isTouched = false;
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
    if (to || event.repeat) return;
    this.#select(undefined);
    this.#listener.choose([row, column]);
  }

  /**
   * Focuses a cell, and makes it the only one that the Tab key reaches.
   * @param {HTMLElement} cell
   */
  #focusCell(cell) {
    this.#cursor.tabIndex = -1;
    this.#cursor = cell;
    cell.tabIndex = 0;
    cell.focus({ preventScroll: this.#isTouched });
  }

  /**
   * Marks the cell that a second tap will play.
   * @param {HTMLElement | undefined} cell
   */
  #select(cell) {
    if (this.#selected) set(this.#selected, { "aria-selected": false, "data-repeats": false });
    this.#selected = cell;
    if (cell) set(cell, { "aria-selected": "true", "data-repeats": true });
  }
}
