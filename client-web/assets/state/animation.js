/** @file The board's animation of moves. The room's state never waits for it. */

/** @import { Event, Square, State } from "protocol" */

/**
 * One picture of the board.
 * @typedef {object} Frame
 * @property {string[]} board
 * @property {[number, number]} score
 * @property {Square | null} last
 * @property {Map<string, Mark>} marks By `row,column`.
 * @property {Event[]} events What led to it.
 */

/** @typedef {"clearing" | "cleared" | "flipped"} Mark */

/** A queue of frames to show. The last is always the room's current position. */
export class Animation {
  /** How long an even cluster is shown before it is cleared. */
  static #CLEARING_MS = 1200;
  /** The least time for which a move is shown, however fast the reply comes. */
  static #HOLD_MS = 450;
  /** How many frames may queue up in a fast game before the animation skips to the last. */
  static #MAX_QUEUE = 6;

  /** @type {{ frame: Frame, ms: number }[]} */
  #queue;
  #shownAt = 0;
  #timer = 0;
  #changed;

  /**
   * Starts at a position, with nothing to animate.
   * @param {State} state
   * @param {() => void} changed Called when a timer moves on to the next frame.
   */
  constructor(state, changed) {
    this.#queue = [{ frame: frameOf(state, []), ms: 0 }];
    this.#changed = changed;
  }

  /**
   * The frame to draw now.
   * @returns {Frame}
   */
  get frame() {
    return this.#queue[0].frame;
  }

  /**
   * Whether more frames are queued, so that the board does not show the room's position yet.
   * @returns {boolean}
   */
  get isBehind() {
    return this.#queue.length > 1;
  }

  /**
   * Queues a move's frames: one for a cluster that is about to be cleared, if any, and then the new position.
   * @param {State} state
   * @param {Event[]} events
   */
  play(state, events) {
    const final = frameOf(state, events);
    for (const event of events) {
      if (event.type !== "even_cluster") continue;
      const rows = state.board.map((row) => [...row]);
      for (const [row, column] of event.squares) rows[row][column] = "xo"[event.seat];
      /** @type {[number, number]} */
      const score = [...state.score];
      score[event.seat] += event.squares.length;
      const marks = new Map(event.squares.map((square) => [String(square), /** @type {Mark} */ ("clearing")]));
      this.#queue.push({
        frame: { ...final, board: rows.map((row) => row.join("")), score, marks },
        ms: Animation.#CLEARING_MS,
      });
    }
    this.#queue.push({ frame: final, ms: Animation.#HOLD_MS });
    if (this.#queue.length > Animation.#MAX_QUEUE) this.skip();
    this.#advance();
  }

  /**
   * Shows a position at once, and drops any queued frames.
   * @param {State} state
   * @param {Event[]} events
   */
  jumpTo(state, events) {
    this.#queue = [{ frame: frameOf(state, events), ms: 0 }];
  }

  /** Jumps to the room's position. */
  skip() {
    this.#queue = this.#queue.slice(-1);
  }

  /** Drops the present frame if its time is over, and sets a timer if more are queued. */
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
 * The frame for a position, marked with what its last move did.
 * @param {State} state
 * @param {Event[]} events
 * @returns {Frame}
 */
export function frameOf(state, events) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const event of events) {
    if (event.type !== "even_cluster" && event.type !== "flipped") continue;
    for (const square of event.squares) marks.set(String(square), event.type === "flipped" ? "flipped" : "cleared");
  }
  return { board: state.board, score: state.score, last: state.last_move, marks, events };
}
