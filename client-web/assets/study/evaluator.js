/** @file Has the computer value the position that is shown, better and better. */

/** @import { Study } from "./study.js" */
/** @import { MoveNode } from "./tree.js" */
import { keepAsking, pause } from "./keep-asking.js";

/** Works on one node at a time, and leaves each answer in the node's `values`. */
export class Evaluator {
  /** A position that is left sooner than this, as when a key is held down, is not sent to the computer. */
  static #SETTLE_MS = 120;

  /** Why the last request failed, until one succeeds. */
  problem = "";
  /** @type {MoveNode | undefined} */
  #node;
  #changedAt = -Infinity;
  #work = new AbortController();
  #study;

  /**
   * Starts idle.
   * @param {Study} study
   * @param {AbortSignal} signal Stops the work for good.
   */
  constructor(study, signal) {
    this.#study = study;
    signal.addEventListener("abort", () => this.follow(undefined));
  }

  /**
   * Aborts the request about any other node, and starts on this one.
   * @param {MoveNode | undefined} node
   */
  follow(node) {
    if (node === this.#node) return;
    const isHurried = performance.now() - this.#changedAt < Evaluator.#SETTLE_MS;
    this.#changedAt = performance.now();
    this.#work.abort();
    this.#work = new AbortController();
    this.#node = node;
    this.problem = "";
    if (node) this.#refine(node, isHurried, this.#work.signal);
  }

  /**
   * Asks for a node's values with more and more effort, from where the last visit to it stopped.
   * @param {MoveNode} node
   * @param {boolean} isHurried Whether to wait first, in case the user is only passing through.
   * @param {AbortSignal} signal
   */
  async #refine(node, isHurried, signal) {
    const study = this.#study;
    const report = (/** @type {string} */ problem) => {
      this.problem = problem;
      study.notify();
    };
    if (isHurried) await pause(Evaluator.#SETTLE_MS);
    while (node.values?.next_effort !== null) {
      const effort = node.values?.next_effort ?? 0;
      const values = await keepAsking(() => study.requests.values(study.lineTo(node), effort, signal), signal, report);
      if (!values) return;
      node.values = values;
      report("");
    }
  }
}

/**
 * A value as a seat sees it. The server gives every value as the first seat's lead.
 * @param {number} value
 * @param {number} seat
 * @returns {number}
 */
export function forSeat(value, seat) {
  return seat === 0 ? value : -value;
}
