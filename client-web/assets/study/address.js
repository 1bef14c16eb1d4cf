/**
 * @file Where the study board's pages are. The address holds what a link can say, and the history entry's state holds
 * the rest, so that a reload and the back button lead to the same page.
 */

/** @import { App } from "../app.js" */
import { newToken } from "../state/seats.js";

/**
 * Where a board's game comes from: a room, or a text.
 * @typedef {object} Source
 * @property {string} key The name under which the tab keeps the board's variations.
 * @property {string} [room]
 * @property {string} [text] A saved game, or a link.
 * @property {boolean} [isSaved] Whether the text is a saved game, which can be continued.
 * @property {{ id: string, index: number }} [file] Its place in a file of many games.
 */

/**
 * A position that is being set up.
 * @typedef {{ game: string, board: string[], seat: number, turns?: number | null }} Draft
 */

/**
 * What a history entry shows: a board, a file's list, or a position that is being set up. With none, it is the start page.
 * @typedef {{ source?: Source, wasShown?: boolean, fileId?: string, draft?: Draft }} Entry
 */

/**
 * What the present history entry shows. One that came from a link has no state, and is read from its address.
 * @param {App} app
 * @returns {Entry}
 */
export function presentEntry(app) {
  if (history.state?.study) return history.state.study;
  const query = fragment();
  const typed = query.get("room");
  const room = typed && app.api.roomOf(new URL(app.api.link(typed)).pathname);
  if (room) return { source: { key: room, room } };
  const isLine = ["game", "start", "moves"].some((name) => query.has(name));
  return isLine ? { source: { key: newToken(), text: `study${location.hash}` } } : {};
}

/**
 * How many moves in the address asks to show the board. That is infinite if it does not say.
 * @returns {number}
 */
export function askedMoves() {
  const at = fragment().get("at") ?? "";
  return /^\d+$/.test(at) ? Number(at) : Infinity;
}

/**
 * Goes to one of the study board's pages, as a new history entry.
 * @param {App} app
 * @param {Entry} entry
 */
export function goTo(app, entry) {
  history.pushState({ study: entry }, "", app.api.page("study"));
  app.route();
}

/**
 * Changes what the present history entry holds, and leaves the page as it is.
 * @param {Entry} entry
 * @param {string} [address]
 */
export function rewrite(entry, address = location.href) {
  history.replaceState({ study: entry }, "", address);
}

/**
 * The names and values after the address's `#`.
 * @returns {URLSearchParams}
 */
function fragment() {
  return new URLSearchParams(location.hash.slice(1));
}
