/** @file Quick matches: the terms that the player last chose, and the requests that ask for one. */

/** @import { Presets, TimeControl } from "protocol" */
/** @import { Store } from "./store.js" */

/**
 * The remembered terms. The clock is one that the server offers, 5+3 at first, and is undefined if it offers no choice.
 * @param {Store} store
 * @param {Presets} presets
 * @returns {{ clock: TimeControl | undefined, rated: boolean }}
 */
export function chosenTerms(store, { quick_clocks: clocks = [] }) {
  const { initial_ms: initial, increment_ms: increment } = store.get("quick-clock") ?? {};
  const chosen = clocks.find((it) => it.initial_ms === initial && it.increment_ms === increment);
  const usual = clocks.find((it) => it.initial_ms === 300_000) ?? clocks[0];
  return { clock: chosen ?? usual, rated: Boolean(store.get("player:quick-rated")) };
}

/**
 * Remembers terms. Whether to play rated is forgotten when the player signs out.
 * @param {Store} store
 * @param {TimeControl} clock
 * @param {boolean} rated
 */
export function chooseTerms(store, clock, rated) {
  store.set("quick-clock", clock);
  store.set("player:quick-rated", rated || undefined);
}

/**
 * Whether a type of request asks for a quick match.
 * @param {string | undefined} type
 * @returns {boolean}
 */
export function isSearch(type) {
  return type === "quick" || type === "seek";
}
