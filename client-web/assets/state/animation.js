/** @file The board's animation of moves. Neither the room's state nor the player's input ever waits for it. */

/** @import { Event, Seat, Square, State } from "protocol" */

/**
 * One picture of the board.
 * @typedef {object} Frame
 * @property {string[]} board
 * @property {[number, number]} score
 * @property {Square | null} last
 * @property {Map<string, Mark>} marks By `row,column`.
 * @property {Event[]} events What led to it.
 */

/** @typedef {"cleared" | "flipped"} Mark */

/**
 * An even cluster that has left the position, but is still shown and marked for a moment.
 * @typedef {{ seat: Seat, squares: Set<string>, id: number }} Clearing
 */

/** A queue of frames, of which the last is the room's position, and the clusters that are being cleared. */
export class Animation {
  /** How long an even cluster is shown before it goes, whatever is played meanwhile. */
  static #CLEARING_MS = 1200;
  /** How many frames may queue up in a fast game before the animation skips to the last. */
  static #MAX_QUEUE = 3;

  /** @type {Clearing[]} */
  clearings = [];
  /** @type {Frame | undefined} The frame that was shown before the present one, unless there was a jump. */
  previous;
  #queue;
  /** The least time for which a move is shown, however fast the reply comes. On a clock it is the player's time. */
  #holdMs;
  #shownAt = -Infinity;
  #timer = 0;
  #clearingCount = 0;
  #listener;

  /**
   * Starts at a position, with nothing to animate.
   * @param {State} state
   * @param {{ revealed: (events: Event[]) => void, changed: () => void }} listener Is told of each move as it reaches
   *   the board, and when a timer has changed what to draw.
   */
  constructor(state, listener) {
    this.#queue = [frameOf(state, [])];
    this.#holdMs = state.clock ? 150 : 450;
    this.#listener = listener;
  }

  /**
   * The frame to draw now.
   * @returns {Frame}
   */
  get frame() {
    return this.#queue[0];
  }

  /**
   * Whether more frames are queued, so that the board does not show the room's position yet.
   * @returns {boolean}
   */
  get isBehind() {
    return this.#queue.length > 1;
  }

  /**
   * Queues a move's frame.
   * @param {State} state
   * @param {Event[]} events
   */
  play(state, events) {
    this.#queue.push(frameOf(state, events));
    if (this.#queue.length > Animation.#MAX_QUEUE) this.catchUp();
    this.#advance();
  }

  /**
   * Shows a position at once, and drops everything that was being animated.
   * @param {State} state
   * @param {Event[]} events
   */
  jumpTo(state, events) {
    this.#queue = [frameOf(state, events)];
    this.previous = undefined;
    this.clearings = [];
  }

  /** Shows the room's position now. The clusters that the queued moves clear are still marked. */
  catchUp() {
    while (this.isBehind) this.#showNext();
  }

  /** Goes on to the next frame if the present one's time is over, and sets a timer if more are queued. */
  #advance() {
    const left = () => this.#shownAt + this.#holdMs - performance.now();
    clearTimeout(this.#timer);
    if (this.isBehind && left() <= 0) this.#showNext();
    if (!this.isBehind) return;
    this.#timer = setTimeout(() => {
      this.#advance();
      this.#listener.changed();
    }, left());
  }

  /** Drops the present frame, and starts to clear the cluster that the next one's move made even, if any. */
  #showNext() {
    this.previous = this.#queue.shift();
    this.#shownAt = performance.now();
    for (const event of this.frame.events) {
      if (event.type !== "even_cluster") continue;
      const clearing = { seat: event.seat, squares: new Set(event.squares.map(String)), id: ++this.#clearingCount };
      this.clearings.unshift(clearing);
      setTimeout(() => {
        this.clearings = this.clearings.filter((other) => other !== clearing);
        this.#listener.changed();
      }, Animation.#CLEARING_MS);
    }
    this.#listener.revealed(this.frame.events);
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
