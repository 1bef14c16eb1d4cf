/** @file The page that lists the player's own tournaments and the public ones, and leads to a new one. */

/** @import { TournamentList } from "protocol" */
/** @import { App } from "../app.js" */
import { frame } from "../players/frame.js";
import { el, write } from "../views/dom.js";
import { showTournaments } from "../views/tournament-list.js";

/**
 * Builds the page. The public tournaments follow the lobby.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Promise<Node>}
 */
export async function listPage(app, signal) {
  const { player } = app.session;
  /** @type {TournamentList} */
  const { tournaments } = player ? await app.api.get("me/tournaments") : { tournaments: [] };
  const own = section("Yours");
  const listed = section("In the lobby");
  showTournaments(app, own.list, tournaments);
  write(own.note, tournaments.length > 0 ? "" : "You have not organised or entered one yet.");
  app.feed.follow(
    "lobby",
    (lobby) => {
      const open = lobby?.tournaments ?? [];
      showTournaments(app, listed.list, open);
      write(listed.note, !lobby ? "The server does not answer. Trying again…" : open.length ? "" : "None is listed.");
    },
    signal,
  );
  const organise = el("a", { class: "button primary", href: app.api.page("me/organise") }, "Organise a tournament");
  const lists = el("div", { class: "pair tournament-lists" }, player && own.element, listed.element);
  return frame(app, signal, "Tournaments", el("p", { class: "row starts" }, organise), lists);
}

/**
 * A card for one list, with a note for when it is empty.
 * @param {string} title
 */
function section(title) {
  const list = el("ul", { class: "list" });
  const note = el("p", { class: "faint" }, "Looking…");
  return { list, note, element: el("section", { class: "card" }, el("h2", {}, title), list, note) };
}
