/** @file What the board shows while moves play out. The room's state never waits for it. */

/** @import { Event, Square, State } from "protocol" */

/**
 * One picture of the board.
 * @typedef {object} Scene
 * @property {string[]} board
 * @property {[number, number]} score
 * @property {Square | null} last
 * @property {Map<string, Mark>} marks By `row,column`.
 * @property {Event[]} events What led to it.
 */

/** @typedef {"doomed" | "cleared" | "flipped"} Mark */

/** The scenes that are still to be shown. The last is the position at rest. */
export class Stage {
  /** How long an even cluster is shown before it goes. */
  static #DOOM_MS = 1200;
  /** How long a move has the board to itself, however fast the reply comes. */
  static #HOLD_MS = 450;
  /** How far the picture may fall behind a fast game before it jumps ahead. */
  static #MAX_QUEUE = 6;

  /** @type {{ scene: Scene, ms: number }[]} */
  #queue;
  #shownAt = 0;
  #timer = 0;
  #changed;

  /**
   * Shows a position at rest.
   * @param {State} state
   * @param {() => void} changed Called when the picture changes by itself.
   */
  constructor(state, changed) {
    this.#queue = [{ scene: sceneOf(state, []), ms: 0 }];
    this.#changed = changed;
  }

  /**
   * What to draw now.
   * @returns {Scene}
   */
  get scene() {
    return this.#queue[0].scene;
  }

  /**
   * Whether that is not yet the room's position.
   * @returns {boolean}
   */
  get isBehind() {
    return this.#queue.length > 1;
  }

  /**
   * Plays out a move.
   * @param {State} state
   * @param {Event[]} events
   */
  play(state, events) {
    const rest = sceneOf(state, events);
    for (const event of events) {
      if (event.type !== "even_cluster") continue;
      const rows = state.board.map((row) => [...row]);
      event.squares.forEach(([row, column]) => (rows[row][column] = "xo"[event.seat]));
      /** @type {[number, number]} */
      const score = [...state.score];
      score[event.seat] += event.squares.length;
      const marks = new Map(event.squares.map((square) => [String(square), /** @type {Mark} */ ("doomed")]));
      this.#queue.push({
        scene: { ...rest, board: rows.map((row) => row.join("")), score, marks },
        ms: Stage.#DOOM_MS,
      });
    }
    this.#queue.push({ scene: rest, ms: Stage.#HOLD_MS });
    if (this.#queue.length > Stage.#MAX_QUEUE) this.skip();
    this.#advance();
  }

  /**
   * Shows a position at once.
   * @param {State} state
   * @param {Event[]} events
   */
  cut(state, events) {
    this.#queue = [{ scene: sceneOf(state, events), ms: 0 }];
  }

  /** Jumps to the room's position. */
  skip() {
    this.#queue = this.#queue.slice(-1);
  }

  /** Moves on from a scene whose time is over, and waits for the next one's to be. */
  #advance() {
    const left = () => this.#shownAt + this.#queue[0].ms - performance.now();
    clearTimeout(this.#timer);
    if (this.isBehind && left() <= 0) {
      this.#queue.shift();
      this.#shownAt = performance.now();
    }
    if (!this.isBehind) return;
    this.#timer = setTimeout(() => {
      this.#advance();
      this.#changed();
    }, left());
  }
}

/**
 * The picture of a position, marked with what its last move did.
 * @param {State} state
 * @param {Event[]} events
 * @returns {Scene}
 */
export function sceneOf(state, events) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const event of events) {
    if (event.type !== "even_cluster" && event.type !== "flipped") continue;
    event.squares.forEach((square) => marks.set(String(square), event.type === "flipped" ? "flipped" : "cleared"));
  }
  return { board: state.board, score: state.score, last: state.last_move, marks, events };
}
