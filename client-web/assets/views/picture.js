/** @file Draws a board in SVG from a game's description. One unit is one cell. */

/** @import { Description, Square } from "protocol" */
/** @import { Clearing, Mark, Frame } from "../state/animation.js" */
import { svg } from "./dom.js";

/** A board's picture. It remembers what each cell shows, and redraws only those that change. */
export class Picture {
  /** @type {{ group: SVGGElement, shown: string }[][]} */
  #cells;
  #game;

  /**
   * Draws the empty board.
   * @param {Description} game
   * @param {number} rows
   * @param {number} columns
   */
  constructor(game, rows, columns) {
    this.#game = game;
    const cell = (/** @type {number} */ x, /** @type {number} */ y) =>
      svg("g", { transform: `translate(${x + 0.5} ${y + 0.5})`, class: `row${y} column${x}` });
    this.#cells = range(rows).map((y) => range(columns).map((x) => ({ group: cell(x, y), shown: "" })));
    const groups = this.#cells.flat().map(({ group }) => group);
    const attributes = { viewBox: `0 0 ${columns} ${rows}`, class: "picture", "aria-hidden": "true" };
    this.element = applyTheme(svg("svg", attributes, ...background(game, rows, columns), ...groups), game);
  }

  /**
   * Draws a frame, with marks on the squares that may be played.
   * @param {Pick<Frame, "board" | "last"> & Partial<Frame>} frame
   * @param {string[]} [options] What may be played, when it is this player's turn.
   * @param {Clearing[]} [clearings] Clusters to draw where the frame has no piece, the newest first.
   */
  show({ board, last, marks }, options, clearings = []) {
    const SIDES = [
      [-1, 0],
      [0, 1],
      [1, 0],
      [0, -1],
    ];
    const clearingAt = (/** @type {number} */ row, /** @type {number} */ column) =>
      board[row]?.[column] === "." ? clearings.find(({ squares }) => squares.has(`${row},${column}`)) : undefined;
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const clearing = clearingAt(row, column);
        const seat = clearing?.seat ?? "xo".indexOf(board[row]?.[column] ?? ".");
        const key = String([row, column]);
        const isJoined = (/** @type {number[]} */ [down, right]) =>
          Boolean(this.#game.joined) &&
          seat >= 0 &&
          board[row + down]?.[column + right] === board[row][column] &&
          clearingAt(row + down, column + right) === clearing;
        /** @type {Parameters<typeof parts>} A cell that is being cleared keeps one look, or its animation would restart. */
        const look = clearing
          ? [seat, SIDES.map(isJoined), false, "clearing", undefined]
          : [seat, SIDES.map(isJoined), key === String(last), marks?.get(key), options?.[row]?.[column]];
        const shown = `${look} ${clearing?.id}`;
        if (cell.shown !== shown) cell.group.replaceChildren(...parts(...look));
        cell.shown = shown;
      }),
    );
  }
}

/**
 * A small board that never changes.
 * @param {Description} game
 * @param {string[]} board
 * @param {Square | null} [last]
 * @returns {SVGSVGElement}
 */
export function staticBoard(game, board, last = null) {
  const picture = new Picture(game, board.length, board[0].length);
  picture.show({ board, last });
  return picture.element;
}

/**
 * One empty square with the mark that an option gives it.
 * @param {Description} game
 * @param {"+" | "!"} option
 * @returns {SVGSVGElement}
 */
export function markedSquare(game, option) {
  const picture = new Picture(game, 1, 1);
  picture.show({ board: ["."], last: null }, [option]);
  picture.element.setAttribute("viewBox", ".2 .2 .6 .6");
  return picture.element;
}

/**
 * A small board that illustrates a game: the diagram in which the side with fewer pieces has the most.
 * @param {Description} game
 * @returns {SVGSVGElement | undefined}
 */
export function sampleBoard(game) {
  const counts = (/** @type {string[]} */ board) => ["x", "o"].map((mark) => board.join().split(mark).length);
  const weight = (/** @type {string[]} */ board) => 10 * Math.min(...counts(board)) + Math.max(...counts(board));
  const boards = (game.diagrams ?? []).flatMap(({ before, after }) => [before, after]);
  const [best] = boards.sort((a, b) => weight(b) - weight(a));
  return best && staticBoard(game, best);
}

/**
 * A seat's piece alone, to stand beside its name.
 * @param {Description} game
 * @param {number} seat
 * @returns {SVGSVGElement}
 */
export function pieceIcon(game, seat) {
  return applyTheme(
    svg("svg", { viewBox: "-.5 -.5 1 1", class: "piece-icon", "aria-hidden": "true" }, piece(seat, [], "")),
    game,
  );
}

/**
 * Gives an element a game's colours, and a background that suits them: felt for black and white, and wood for a grid.
 * @template {SVGElement | HTMLElement} T
 * @param {T} element
 * @param {Description} game
 * @returns {T}
 */
export function applyTheme(element, game) {
  const [first, second] = game.pieces.map(({ rgb }, seat) => {
    element.style.setProperty(`--seat${seat}`, `rgb(${rgb.join()})`);
    return 0.3 * rgb[0] + 0.6 * rgb[1] + 0.1 * rgb[2];
  });
  element.classList.add(Math.abs(first - second) > 160 ? "felt" : game.layout === "intersections" ? "wood" : "slate");
  return element;
}

/**
 * The integers from 0 to `count - 1`.
 * @param {number} count
 * @returns {number[]}
 */
function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * The board's background, with chequered squares or the lines of a grid.
 * @param {Description} game
 * @param {number} rows
 * @param {number} columns
 * @returns {SVGElement[]}
 */
function background(game, rows, columns) {
  const lines = [
    ...range(rows).map((y) => `M.5 ${y + 0.5}h${columns - 1}`),
    ...range(columns).map((x) => `M${x + 0.5} .5v${rows - 1}`),
  ];
  const squares = range(rows).flatMap((y) => range(columns).map((x) => ((x + y) % 2 ? `M${x} ${y}h1v1h-1z` : "")));
  const isGrid = game.layout === "intersections";
  const pattern = svg("path", { class: isGrid ? "lines" : "shade", d: (isGrid ? lines : squares).join("") });
  return [svg("rect", { class: "background", width: columns, height: rows }), pattern];
}

/**
 * The shapes in one cell: its tint, its piece and its marks.
 * @param {number} seat Whose piece, or -1.
 * @param {boolean[]} joins Whether it joins the piece above, to the right, below and to the left.
 * @param {boolean} isLast
 * @param {Mark | "clearing" | undefined} mark
 * @param {string | undefined} option
 * @returns {SVGElement[]}
 */
function parts(seat, joins, isLast, mark, option) {
  const tint = mark === "clearing" ? "clearing" : isLast ? "last" : option === "!" ? "risk" : "";
  const shown = [
    tint && svg("rect", { class: `tint ${tint}`, x: -0.5, y: -0.5, width: 1, height: 1 }),
    seat >= 0 && piece(seat, joins, mark ?? ""),
    mark === "cleared" && svg("circle", { class: "gone", r: 0.34 }),
    ...(isLast ? corners() : []),
    option === "+" && svg("circle", { class: "legal", r: 0.085 }),
    option === "!" && svg("path", { class: "warning", d: "M-.11-.11l.22.22M.11-.11l-.22.22" }),
  ];
  return /** @type {SVGElement[]} */ (shown.filter(Boolean));
}

/**
 * The four corners that mark the last move. They are apart, so that one can give way to a row's or a column's label.
 * @returns {SVGElement[]}
 */
function corners() {
  return ["top-left", "top-right", "bottom-right", "bottom-left"].map((name, turns) =>
    svg("path", { class: `corner ${name}`, d: "M-.46-.28v-.18h.18", transform: `rotate(${90 * turns})` }),
  );
}

/**
 * A piece, with a bridge to each neighbour that it joins. The second seat's has a dot, so shape tells them apart.
 * @param {number} seat
 * @param {boolean[]} joins
 * @param {string} state
 * @returns {SVGGElement}
 */
function piece(seat, joins, state) {
  const bridge = (/** @type {number} */ side) =>
    svg("path", { d: "M-.33-.2Q-.24-.35-.24-.51h.48Q.24-.35.33-.2z", transform: `rotate(${90 * side})` });
  const bridges = joins.map((isJoined, side) => isJoined && bridge(side));
  const dot = seat === 1 && svg("circle", { class: "dot", r: 0.15 });
  return svg("g", { class: `piece seat${seat} ${state}` }, ...bridges, svg("circle", { r: 0.385 }), dot);
}
