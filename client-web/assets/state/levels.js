/** @file The level at which the player last chose to meet the computer, for each game. */

/** @import { Level } from "protocol" */
/** @import { Store } from "./store.js" */

/**
 * The remembered level for a game, or the weakest that tries to win. It is always one that the server allows.
 * @param {Store} store
 * @param {string} game
 * @param {Level[]} allowed The weakest first.
 * @returns {Level}
 */
export function chosenLevel(store, game, allowed) {
  const level = store.get(`level:${game}`) ?? "easy";
  return allowed.includes(level) ? level : allowed[allowed.length - 1];
}

/**
 * Remembers a level for a game.
 * @param {Store} store
 * @param {string} game
 * @param {string} level
 */
export function chooseLevel(store, game, level) {
  store.set(`level:${game}`, level);
}
