/** @file The standings as a table. Before the first round it lists the entrants with their ratings. */

/** @import { Standing, TournamentSummary } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Changes } from "./changes.js" */
import { button, el, set, sync, write } from "../views/dom.js";
import { who } from "../views/who.js";
import { hasRoundsToCome, manageDialog } from "./entrant-dialogs.js";
import { fillSlot } from "./slot.js";
import { differenceText, excusedText, pointsText } from "./words.js";

/** The table, with the visitor's own line marked. Only the rows that have changed are built again. */
export class StandingsTable {
  #head = el("thead");
  #body = el("tbody");
  #table = el("table", { class: "standings" }, this.#head, this.#body);
  #note = el("small");
  element = el("div", { class: "column" }, this.#table, this.#note);
  #tournament = /** @type {TournamentSummary} */ ({});
  #app;
  #changes;

  /**
   * Starts empty.
   * @param {App} app
   * @param {Changes | undefined} changes The organiser's, who gets a button for each entrant.
   */
  constructor(app, changes) {
    this.#app = app;
    this.#changes = changes;
  }

  /**
   * Shows some of a tournament's standings.
   * @param {TournamentSummary} tournament
   * @param {Standing[]} standings
   */
  show(tournament, standings) {
    const hasBegun = tournament.round > 0;
    const changes = hasRoundsToCome(tournament) ? this.#changes : undefined;
    const ties = "Ties are broken by Buchholz, the sum of the opponents' points, and then by the difference in pieces.";
    this.#tournament = tournament;
    fillSlot(this.#head, [hasBegun, Boolean(changes)], () => headRow(hasBegun, Boolean(changes)));
    sync(
      this.#body,
      standings,
      (standing) => JSON.stringify([tournament.round, tournament.status, standing]),
      (standing) => this.#row(standing, changes),
    );
    set(this.#table, { hidden: standings.length === 0 });
    write(this.#note, standings.length === 0 ? "Nobody has entered." : hasBegun ? ties : "");
  }

  /**
   * One entrant's row.
   * @param {Standing} standing
   * @param {Changes | undefined} changes
   * @returns {HTMLElement}
   */
  #row(standing, changes) {
    const app = this.#app;
    const { rank, player, bot, rating, points, buchholz, withdrawn } = standing;
    const hasBegun = this.#tournament.round > 0;
    const excused = excusedText(this.#tournament, standing);
    const note = withdrawn ? "withdrawn" : excused && `sits out ${excused}`;
    const name = el("span", { class: "described" }, who(app, { name: player, player, bot }, true), " ");
    if (note) name.append(el("small", {}, note));
    const numbers = hasBegun
      ? [
          el("td", { class: "points" }, pointsText(points)),
          el("td", { class: "faint" }, pointsText(buchholz)),
          el("td", { class: "faint" }, differenceText(standing.piece_difference)),
        ]
      : [el("td", { class: "faint" }, String(rating))];
    const label = { class: "manage", "aria-label": `Manage ${player}`, title: "Excuse or withdraw" };
    return el(
      "tr",
      { "aria-current": player === app.session.player && "true" },
      hasBegun && el("td", {}, String(rank)),
      el("th", { scope: "row", class: "entrant" }, name),
      ...numbers,
      changes &&
        el(
          "td",
          {},
          button("…", () => manageDialog(this.#tournament, standing, changes), label),
        ),
    );
  }
}

/**
 * The columns' headings.
 * @param {boolean} hasBegun
 * @param {boolean} hasButtons
 * @returns {HTMLElement}
 */
function headRow(hasBegun, hasButtons) {
  const unseen = (/** @type {string} */ text) =>
    el("th", { scope: "col" }, el("span", { class: "visually-hidden" }, text));
  const numbers = hasBegun ? ["Points", "Buchholz", "Pieces"] : ["Rating"];
  return el(
    "tr",
    {},
    hasBegun && unseen("Rank"),
    el("th", { scope: "col", class: "entrant" }, "Player"),
    ...numbers.map((text) => el("th", { scope: "col" }, text)),
    hasButtons && unseen("Manage"),
  );
}
