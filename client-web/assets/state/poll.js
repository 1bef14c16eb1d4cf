/** @file Repeats a request for what no subscription covers: the games of a guest. */

/**
 * Does a job now, and again after each pause, but not while the tab is hidden.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} job
 */
export async function poll(signal, job) {
  const PAUSE_MS = 15_000;
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    if (isFirst || !document.hidden) await job();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}
