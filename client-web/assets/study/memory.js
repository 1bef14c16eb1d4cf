/** @file What a tab keeps of its study: the variations of its latest boards, and the latest file of many games. */

/** @import { RecordEntry } from "protocol" */
/** @import { Store } from "../state/store.js" */
/** @import { TriedMove } from "./tree.js" */

/** @typedef {{ key: string, gameLength: number, tried: TriedMove[], current: number }} SavedBoard */
/** @typedef {{ id: string, name: string, games: RecordEntry[] }} GameFile */

/**
 * A board as it was left, unless its game has since got longer or shorter.
 * @param {Store} tab
 * @param {string} key
 * @param {number} gameLength
 * @returns {SavedBoard | undefined}
 */
export function savedBoard(tab, key, gameLength) {
  return savedBoards(tab).find((board) => board.key === key && board.gameLength === gameLength);
}

/**
 * Keeps a board, and forgets the one that has been unused for longest if there are too many.
 * @param {Store} tab
 * @param {SavedBoard} board
 */
export function saveBoard(tab, board) {
  const KEPT = 50;
  const others = savedBoards(tab).filter(({ key }) => key !== board.key);
  tab.set("study:boards", [board, ...others].slice(0, KEPT));
}

/**
 * The file with an ID, if it is still the latest.
 * @param {Store} tab
 * @param {string | undefined} id
 * @returns {GameFile | undefined}
 */
export function savedFile(tab, id) {
  const file = id && tab.get("study:file");
  return file && file.id === id ? file : undefined;
}

/**
 * Keeps a file in place of the last. One that is too large for the tab's storage lasts until a reload.
 * @param {Store} tab
 * @param {GameFile} file
 */
export function saveFile(tab, file) {
  tab.clear("study:file");
  tab.set("study:file", file);
}

/**
 * The boards that a tab keeps, the latest first.
 * @param {Store} tab
 * @returns {SavedBoard[]}
 */
function savedBoards(tab) {
  return tab.get("study:boards") ?? [];
}
