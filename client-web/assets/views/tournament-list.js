/** @file Tournaments as a list, in which each row leads to its tournament's page. */

/** @import { TournamentSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { el, sync } from "./dom.js";
import { count, terms } from "./text.js";

/**
 * Makes a list show these tournaments.
 * @param {App} app
 * @param {HTMLElement} list
 * @param {TournamentSummary[]} tournaments
 */
export function showTournaments(app, list, tournaments) {
  const row = (/** @type {TournamentSummary} */ it) => {
    const title = app.games.find(({ game }) => game === it.game)?.title;
    const facts = ["Tournament", title, terms({ ...it, turns: null }), count(it.entrants, "entrant")].join(" · ");
    const words = el("span", { class: "described" }, el("b", { dir: "auto" }, it.name), " ", el("small", {}, facts));
    const stage = { waiting: "Open", playing: `Round ${it.round}`, over: "Over" }[it.status];
    const badge = el("span", { class: it.status === "waiting" ? "badge yours" : "badge" }, stage);
    return el("li", {}, el("a", { href: app.api.tournamentLink(it.id) }, words, " ", badge));
  };
  sync(list, tournaments, (it) => JSON.stringify(it), row);
}
