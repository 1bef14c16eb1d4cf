/** @file The card that names the game and its terms, explains the board's marks, and links to what is rarely needed. */

/** @import { App } from "../app.js" */
/** @import { Room } from "../state/room.js" */
import { button, el } from "../views/dom.js";
import { guide, legend } from "../views/guide.js";
import { roundText, terms } from "../views/text.js";

/**
 * Builds the card.
 * @param {App} app
 * @param {Room} room
 * @returns {HTMLElement}
 */
export function about(app, room) {
  const { id, game, seats, state } = room;
  const rules = () => guide(app.games.find((it) => it.game === game.game) ?? game);
  const record = app.api.route(`rooms/${id}/record${seats.length === 1 ? `?seat=${seats[0]}` : ""}`);
  const links = el(
    "p",
    { class: "row links" },
    button("How to play", rules, { class: "link" }),
    el("a", { class: "link", href: record, download: `${game.game}-${id}.pgn` }, "Download"),
    seats.length > 0 &&
      !room.isPlayers &&
      button("Move to another device", () => room.ask({ type: "handoff" }), { class: "link" }),
  );
  const heading = el("div", {}, el("h1", {}, game.title), el("p", { class: "faint" }, terms(state)));
  const { tournament } = state;
  const event =
    tournament && el("a", { class: "link", href: app.api.tournamentLink(tournament.id) }, roundText(tournament));
  return el("section", { class: "card about" }, heading, event, seats.length > 0 && legend(game), links);
}
