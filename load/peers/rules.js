/** @file The rules of Odd Clusters at 32 turns each, for the Node servers and the driver alike. */

/**
 * What a server sends after a move. A square is 0 to 63, and `board` and `options` are 64 characters, row by row.
 * @typedef {object} Position
 * @property {number} step
 * @property {number[]} score
 * @property {{ winner: number | null, reason: string } | null} result
 * @property {string} board
 * @property {string} options
 * @property {object[]} events
 */

/** Plays moves. It reuses its buffers, so that a move costs the frameworks little more than its result. */
export class Rules {
  static TURNS = 32;
  static #EMPTY = ".".charCodeAt(0);
  static #SAFE = "+".charCodeAt(0);
  static #CLEARS = "!".charCodeAt(0);
  static #PIECES = [...Buffer.from("xo")];
  static #NEIGHBOURS = Array.from({ length: 64 }, (_, at) =>
    [at - 8, at + 8, at % 8 > 0 ? at - 1 : -1, at % 8 < 7 ? at + 1 : -1].filter((to) => to >= 0 && to < 64),
  );

  #cells = Buffer.alloc(64);
  #options = Buffer.alloc(64);
  /** For each square, the start of the latest flood fill that reached it, or -1. */
  #reachedFrom = new Int8Array(64);

  /**
   * The position before the first move.
   * @returns {Position}
   */
  static opening() {
    return { step: 0, score: [0, 0], result: null, board: ".".repeat(64), options: "+".repeat(64), events: [] };
  }

  /**
   * The position after a seat plays a square, or null if that is not legal.
   * @param {Position} position
   * @param {number} seat
   * @param {number} square
   * @returns {Position | null}
   */
  play(position, seat, square) {
    if (position.step % 2 !== seat || position.result) return null;
    if (!Number.isInteger(square) || position.board[square] !== ".") return null;
    const step = position.step + 1;
    const score = [position.score[0], position.score[1]];
    /** @type {object[]} */
    const events = [{ type: "placed", seat, square }];

    this.#cells.write(position.board, "latin1");
    this.#cells[square] = Rules.#PIECES[seat];
    score[seat] += 1;
    this.#reachedFrom.fill(-1);
    const squares = this.#floodFill(square);
    if (squares.length % 2 === 0) {
      for (const at of squares) this.#cells[at] = Rules.#EMPTY;
      score[seat] -= squares.length;
      events.push({ type: "even_cluster", seat, squares });
    }

    const result = step === 2 * Rules.TURNS ? { winner: leader(score), reason: "turn_limit" } : null;
    const options = result ? ".".repeat(64) : this.#optionsFor(1 - seat);
    return { step, score, result, board: this.#cells.toString("latin1"), options, events };
  }

  /**
   * The cluster at a square. Each empty square on its border also changes, once, between safe and clearing.
   * @param {number} start
   * @returns {number[]}
   */
  #floodFill(start) {
    const cells = this.#cells;
    const reachedFrom = this.#reachedFrom;
    const cluster = [start];
    reachedFrom[start] = start;
    for (const at of cluster) {
      for (const next of Rules.#NEIGHBOURS[at]) {
        if (reachedFrom[next] === start) continue;
        if (cells[next] === cells[start]) cluster.push(next);
        else if (cells[next] === Rules.#EMPTY) this.#options[next] ^= Rules.#SAFE ^ Rules.#CLEARS;
        else continue;
        reachedFrom[next] = start;
      }
    }
    return cluster;
  }

  /**
   * What each square would do for a seat. An empty one is safe when it borders an even number of that seat's clusters.
   * @param {number} seat
   * @returns {string}
   */
  #optionsFor(seat) {
    const cells = this.#cells;
    this.#reachedFrom.fill(-1);
    for (let at = 0; at < 64; at++) this.#options[at] = cells[at] === Rules.#EMPTY ? Rules.#SAFE : Rules.#EMPTY;
    for (let at = 0; at < 64; at++) {
      if (cells[at] === Rules.#PIECES[seat] && this.#reachedFrom[at] < 0) this.#floodFill(at);
    }
    return this.#options.toString("latin1");
  }
}

/**
 * The seat with more pieces, or null.
 * @param {number[]} score
 * @returns {number | null}
 */
function leader([first, second]) {
  return first === second ? null : Number(second > first);
}
