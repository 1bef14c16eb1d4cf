/** @file A guest's games in the form of a player's list, put together from the seats that this browser holds. */

/** @import { GameSummary, Seat } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { SavedSeat } from "../state/seats.js" */

/**
 * The summaries of these seats' games, in the same order, less those that the server no longer has.
 * @param {App} app
 * @param {SavedSeat[]} savedSeats
 * @param {AbortSignal} signal Stops the fetching.
 * @returns {Promise<GameSummary[]>}
 */
export async function guestSummaries(app, savedSeats, signal) {
  const BATCH = 6;
  const games = [];
  for (let start = 0; start < savedSeats.length && !signal.aborted; start += BATCH) {
    games.push(...(await Promise.all(savedSeats.slice(start, start + BATCH).map((it) => summary(app, it)))));
  }
  return games.filter((game) => game !== undefined);
}

/**
 * One seat's game. A finished one is fetched only once, and is kept without its board.
 * @param {App} app
 * @param {SavedSeat} savedSeat
 * @returns {Promise<GameSummary | undefined>}
 */
async function summary(app, savedSeat) {
  const key = `summary:${savedSeat.room}`;
  const seats = /** @type {Seat[]} */ (savedSeat.seats);
  const kept = app.store.get(key);
  if (kept) return { ...kept, seats };
  try {
    const game = await app.api.summary(savedSeat.room);
    if (game.result && app.seats.get(game.room)) app.store.set(key, { ...game, board: [] });
    return { ...game, seats };
  } catch (failure) {
    if (/** @type {{ code?: string }} */ (failure).code !== "unknown_room") throw failure;
    app.seats.markGone(savedSeat);
    return undefined;
  }
}
