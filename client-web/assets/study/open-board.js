/** @file Fetches a board's game, and keeps the address and the tab's storage up to date while it is studied. */

/** @import { App } from "../app.js" */
/** @import { Source } from "./address.js" */
import { Failure } from "../net/api.js";
import { askedMoves, rewrite } from "./address.js";
import { BoardPage } from "./board-page.js";
import { saveBoard, savedBoard } from "./memory.js";
import { Requests } from "./requests.js";
import { Study } from "./study.js";

/**
 * Builds the page for a game, with the variations that this tab has tried in it.
 * @param {App} app
 * @param {Source} source
 * @param {boolean} wasShown Whether to go to where the board was left, and not to where the address says.
 * @param {AbortSignal} signal Aborted when the page is left.
 * @returns {Promise<Node>}
 */
export async function openBoard(app, source, wasShown, signal) {
  const requests = new Requests(app, source);
  const recorded = await requests.game();
  const { line } = recorded.played;
  const game = app.games.find((it) => it.game === line.game);
  if (!game) throw new Failure("This page does not know that game. Reload it.", "not_loaded");
  const saved = savedBoard(app.tab, source.key, line.moves.length);
  const study = new Study({ game, source, requests, recorded, saved });
  const { tree } = study;
  const first = (wasShown && saved && tree.find(saved.current)) || tree.walk(tree.root, askedMoves());
  // The result needs the last position. A failure to get the first one is shown on the board, which still works.
  await study.fetch(tree.main[tree.gameLength]);
  await study.fetch(first).catch(() => undefined);
  signal.throwIfAborted();
  study.go(first);
  remember(app, study, signal);
  app.title.show([], `Study · ${game.title}`);
  return new BoardPage(app, study, signal).element;
}

/**
 * Stores the board after every step, and makes the address a link to its position.
 * @param {App} app
 * @param {Study} study
 * @param {AbortSignal} signal
 */
function remember(app, study, signal) {
  // Browsers refuse to change the address many times a second, as a held key would.
  const ADDRESS_DELAY_MS = 300;
  const { source, tree } = study;
  let timer = 0;
  const writeAddress = () => rewrite({ source, wasShown: true }, app.api.page(study.link));
  const save = () =>
    saveBoard(app.tab, { key: source.key, gameLength: tree.gameLength, tried: tree.tried, current: study.current.id });
  const handleMove = () => {
    save();
    clearTimeout(timer);
    timer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
  };
  save();
  writeAddress();
  study.addEventListener("moved", handleMove, { signal });
  // Chromium forgets a history entry's state if its address changes during a reload.
  addEventListener("beforeunload", () => clearTimeout(timer), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
