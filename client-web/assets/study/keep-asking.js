/** @file Asks the computer again when the server was busy or out of reach. */

import { Failure } from "../net/api.js";

/**
 * Repeats a request until it is answered, refused for good, or no longer wanted.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 * @param {(problem: string) => void} report Is told of each failure.
 * @returns {Promise<T | undefined>}
 */
export async function keepAsking(request, signal, report) {
  const PAUSE_MS = 2000;
  while (!signal.aborted) {
    try {
      const answer = await request();
      return signal.aborted ? undefined : answer;
    } catch (error) {
      if (signal.aborted) break;
      report(/** @type {Error} */ (error).message);
      if (!(error instanceof Failure && (error.isTemporary || error.code === "rate_limited"))) break;
      await pause(PAUSE_MS);
    }
  }
  return undefined;
}

/**
 * Waits for some milliseconds.
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
