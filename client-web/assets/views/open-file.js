/** @file Asks for a file of games, and hands it to the study board. */

/** @import { App } from "../app.js" */
import { dialog } from "./dialog.js";
import { button, el } from "./dom.js";

/**
 * The button that asks for a file, and its hidden input.
 * @param {App} app
 * @param {() => string | undefined} [game] Gives the ID of the game that a file means if it names none.
 * @returns {Node[]}
 */
export function fileButton(app, game) {
  const change = () => {
    const file = input.files?.[0];
    if (file) openFile(app, file, game?.()).finally(() => (input.value = ""));
  };
  const input = el("input", { type: "file", hidden: true, "aria-label": "Saved game", change });
  return [button("Open a saved game", () => input.click()), input];
}

/**
 * Shows a file's game on the study board, or lists its games, or says why it cannot be read.
 * @param {App} app
 * @param {File} file
 * @param {string} [game] The ID of the game that the file means if it names none.
 */
export async function openFile(app, file, game) {
  const signal = app.pageSignal;
  try {
    const [study, games] = await Promise.all([app.loadStudy(), app.api.records(file, game)]);
    if (!signal.aborted) study.openGames(app, file.name, games);
  } catch (error) {
    if (signal.aborted) return;
    dialog(
      `${file.name} cannot be opened`,
      el("p", { role: "alert" }, /** @type {Error} */ (error).message),
      el("p", {}, "Close this, and choose another file."),
    );
  }
}
