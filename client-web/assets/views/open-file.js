/** @file Opens a saved game: the server reads the file, and the game goes on in a new room. */

/** @import { App } from "../app.js" */
/** @import { RecordEntry } from "protocol" */
import { dialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { form } from "./fields.js";
import { ending } from "./sentences.js";
import { count } from "./text.js";

/**
 * The button that asks for a file.
 * @param {App} app
 * @returns {Node[]}
 */
export function openFile(app) {
  const read = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const games = await app.api.records(file).catch((/** @type {Error} */ error) => [{ error: error.message }]);
    input.value = "";
    if (games.length === 1) open(app, file.name, games[0]);
    else choose(app, file.name, games);
  };
  const input = el("input", { type: "file", hidden: true, "aria-label": "Saved game", change: read });
  return [button("Open a saved game", () => input.click()), input];
}

/**
 * Opens a dialog in which the player chooses one of a file's games.
 * @param {App} app
 * @param {string} file
 * @param {RecordEntry[]} games
 */
function choose(app, file, games) {
  const words = (/** @type {RecordEntry} */ game) =>
    "error" in game
      ? game.error
      : `${game.players[0]} ${game.score[0]}, ${game.players[1]} ${game.score[1]} (${count(game.moves, "move")})`;
  const options = games.map((game, index) => el("option", { selected: index === 0 }, `${index + 1}. ${words(game)}`));
  const select = el("select", { size: Math.min(games.length, 10), "aria-label": "Games in the file" }, ...options);
  const submit = () => open(app, file, games[select.selectedIndex]);
  dialog(
    `${file} holds ${games.length} games`,
    form(submit, el("p", {}, select), el("button", { class: "primary" }, "Open this game")),
  );
}

/**
 * Continues a game, or says why it cannot be read. A finished one says how it ended, and opens with both its names.
 * @param {App} app
 * @param {string} file
 * @param {RecordEntry} game
 */
function open(app, file, game) {
  if ("error" in game) {
    dialog(
      `${file} cannot be opened`,
      el("p", { role: "alert" }, game.error),
      el("p", {}, "Close this, and choose another file."),
    );
  } else if (!game.result) app.seating.sit({ type: "create", record: game.record });
  else {
    const players = game.players.map((name) => ({ name }));
    const review = () =>
      app.seating.sit({ type: "create", record: game.record, opponent: "local", first: "me", name: undefined });
    const [verdict, why] = ending({ state: { ...game, players }, seats: [] });
    const advice = el("p", {}, `${why} You can step through its moves, and play on if the rules allow.`);
    dialog(verdict, advice, button("Open the game", review, { class: "primary", autofocus: true }));
  }
}
