/** @file The computer's verdicts on the recorded game. */

/** @import { Verdict } from "protocol" */
/** @import { Study } from "./study.js" */
/** @import { MoveNode } from "./tree.js" */
import { keepAsking } from "./keep-asking.js";

/** Fetches the verdicts page by page, while the board is already in use. */
export class Review {
  /** @type {Verdict[]} From the first move, with no gaps. */
  verdicts = [];
  /** Why the last request failed, until one succeeds. */
  problem = "";
  #study;

  /**
   * Starts the review, if there is a game and the server reviews it.
   * @param {Study} study
   * @param {AbortSignal} signal Stops the review.
   */
  constructor(study, signal) {
    this.#study = study;
    /** Whether there are verdicts to wait for. */
    this.isOffered = study.requests.reviews && study.tree.gameLength > 0;
    if (this.isOffered) this.#fetch(signal);
  }

  /**
   * Whether every move has its verdict.
   * @returns {boolean}
   */
  get isComplete() {
    return this.isOffered && this.verdicts.length === this.#study.tree.gameLength;
  }

  /**
   * The verdict on the move that led to a node, if that is the game's and has been reviewed.
   * @param {MoveNode} node
   * @returns {Verdict | undefined}
   */
  of(node) {
    return this.#study.tree.isRecorded(node) ? this.verdicts[node.number - 1] : undefined;
  }

  /**
   * The moves for which the computer found a better one, in the game's order.
   * @param {number} [seat] Whose. By default, both players'.
   * @returns {Verdict[]}
   */
  mistakes(seat) {
    return this.verdicts.filter((verdict) => verdict.better && (seat ?? verdict.seat) === verdict.seat);
  }

  /**
   * Fetches every page.
   * @param {AbortSignal} signal
   */
  async #fetch(signal) {
    const study = this.#study;
    const { line } = study.recorded.played;
    const report = (/** @type {string} */ problem) => {
      this.problem = problem;
      study.notify();
    };
    while (!this.isComplete) {
      const page = await keepAsking(() => study.requests.review(line, this.verdicts.length, signal), signal, report);
      if (!page?.verdicts.length) return;
      this.verdicts.push(...page.verdicts.slice(0, line.moves.length - this.verdicts.length));
      report("");
    }
  }
}
