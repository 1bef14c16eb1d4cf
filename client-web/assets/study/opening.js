/** @file Opens what a user brings: the games of a file, or pasted text. */

/** @import { RecordEntry } from "protocol" */
/** @import { App } from "../app.js" */
import { Failure } from "../net/api.js";
import { newToken } from "../state/seats.js";
import { goTo } from "./address.js";
import { saveFile } from "./memory.js";

/**
 * Shows a file's only game on the board, or lists its games. It throws if the only one could not be read.
 * @param {App} app
 * @param {string} name The file's.
 * @param {RecordEntry[]} games
 */
export function openGames(app, name, games) {
  const id = newToken();
  const [first] = games;
  if (games.length > 1) {
    saveFile(app.tab, { id, name, games });
    goTo(app, { fileId: id });
  } else if ("error" in first) throw new Failure(first.error, "bad_record");
  else goTo(app, { source: { key: id, text: first.record, isSaved: true } });
}

/**
 * Opens a study link, a room's link or ID, or any text that the server reads as games. It throws if it is none of those.
 * @param {App} app
 * @param {string} text
 * @param {string} [game] The ID of the game that the text means if it names none.
 */
export async function openText(app, text, game) {
  const signal = app.pageSignal;
  if (!text.trim())
    throw new Failure("There is nothing to open. Paste some moves, a position or a link.", "bad_record");
  const link = /^\S*\b(study#\S+)$/.exec(text.trim())?.[1];
  const room = /^(?:\S*\/r\/|(?!(?:[a-h][1-8]-?){4}$))(\w{4}-\w{4})(?:[/?#]\S*)?$/i.exec(text.trim())?.[1];
  if (link || room) return app.go(app.api.page(link ?? `study#room=${room}`));
  const games = await app.api.records(new Blob([text]), game);
  if (!signal.aborted) openGames(app, "Pasted text", games);
}
