/** @file The wall during play: the latest round's boards, and the standings beside them. */

/** @import { GameSummary, Standing } from "protocol" */
/** @import { App } from "../../app.js" */
/** @import { Following } from "../following.js" */
/** @import { View } from "./page.js" */
import { el, sync, write } from "../../views/dom.js";
import { pointsText } from "../words.js";
import { FittedBox } from "./fitted-box.js";
import { Miniatures } from "./miniatures.js";

/**
 * Builds the view, and subscribes to the boards.
 * @param {App} app
 * @param {Following} following
 * @param {AbortSignal} signal Aborted when this stage ends.
 * @returns {View}
 */
export function roundView(app, following, signal) {
  const PAGE_SIZE = 32;
  const miniatures = new Miniatures(app, following, signal);
  const boards = new FittedBox(miniatures.element, "li", PAGE_SIZE, signal);
  const rows = el("tbody");
  const table = new FittedBox(
    el("table", { class: "wall-standings", "aria-label": "Standings" }, rows),
    "tr",
    PAGE_SIZE,
    signal,
  );
  const note = el("p", { class: "faint wall-note" });
  /** @type {GameSummary[]} */
  let games = [];
  let arrivedAt = 0;
  const showBoards = () => {
    if (miniatures.show(games, arrivedAt)) boards.fit();
  };
  const show = () => {
    const { standings, entrants, rounds } = following.tournament;
    const bye = rounds.at(-1)?.bye;
    const notes = [
      bye && `${bye} has the bye`,
      entrants > standings.length && `The first ${standings.length} of ${entrants} entrants`,
      `Follow it at ${following.link.replace(/^https?:\/\//, "")}`,
    ];
    write(note, notes.filter(Boolean).join(" · "));
    sync(rows, standings, ({ rank, player, points, withdrawn }) => String([rank, player, points, withdrawn]), row);
    table.fit();
    showBoards();
  };
  app.feed.follow(
    { tournament_boards: following.id },
    (message) => {
      if (!message) return;
      games = message.games;
      arrivedAt = performance.now();
      showBoards();
    },
    signal,
  );
  return { element: el("div", { class: "wall-round" }, boards.element, note, table.element), show };
}

/**
 * One line of the standings, without the tie-breaks.
 * @param {Standing} standing
 * @returns {HTMLElement}
 */
function row({ rank, player, points, withdrawn }) {
  return el(
    "tr",
    { class: withdrawn ? "faint withdrawn" : undefined },
    el("td", { class: "faint" }, String(rank)),
    el("th", { scope: "row", class: "entrant" }, el("bdi", {}, player)),
    el("td", { class: "points" }, pointsText(points)),
  );
}
