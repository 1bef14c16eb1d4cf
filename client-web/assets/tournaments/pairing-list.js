/** @file One round's pairings, with their results and the way to each game. */

/** @import { Pairing, Round, TournamentSummary } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Changes } from "./changes.js" */
import { button, el, sync, write } from "../views/dom.js";
import { resultDialog } from "./result-dialog.js";
import { resultNote, resultText } from "./words.js";

/** A row for each board, and a line for the bye. */
export class PairingList {
  #list = el("ul", { class: "pairings" });
  #bye = el("p", { class: "faint" });
  element = el("div", { class: "column" }, this.#list, this.#bye);
  #app;
  #changes;

  /**
   * Starts empty.
   * @param {App} app
   * @param {Changes | undefined} changes The organiser's, who gets a button for each result.
   */
  constructor(app, changes) {
    this.#app = app;
    this.#changes = changes;
  }

  /**
   * Shows a round.
   * @param {TournamentSummary} tournament
   * @param {Round} round
   */
  show({ status }, { number, pairings, bye }) {
    sync(
      this.#list,
      pairings,
      (pairing) => JSON.stringify([status, number, pairing]),
      (pairing) => this.#row(number, pairing, status === "playing" && !pairing.points),
    );
    write(this.#bye, bye ? `${bye} has the bye.` : "");
  }

  /**
   * One board's row. The opener is named first, and a winner in bold.
   * @param {number} round
   * @param {Pairing} pairing
   * @param {boolean} isUnderWay
   * @returns {HTMLElement}
   */
  #row(round, pairing, isUnderWay) {
    const { api, session } = this.#app;
    const { board, players, room, points, score } = pairing;
    const changes = this.#changes;
    const isOwn = players.includes(session.player ?? "");
    const [first, second] = players.map((name, seat) => el("bdi", { class: points?.[seat] === 1 && "winner" }, name));
    const note = [score && !pairing.forfeit && `${score.join(" to ")} in pieces`, resultNote(pairing)].filter(Boolean);
    const outcome = isUnderWay
      ? el("span", { class: "link" }, isOwn ? "Play" : "Watch")
      : el("b", {}, resultText(pairing) || "No result");
    const content = [
      el("span", { class: "board-number faint" }, String(board)),
      " ",
      el("span", { class: "described" }, el("span", {}, first, " v ", second), " ", el("small", {}, note.join(" · "))),
      " ",
      outcome,
    ];
    const verb = points ? "Correct" : "Set";
    const label = { "aria-label": `${verb} the result of ${players.join(" v ")}` };
    return el(
      "li",
      { "aria-current": isOwn && "true" },
      room ? el("a", { href: api.link(room) }, ...content) : el("div", {}, ...content),
      changes && button(`${verb}…`, () => resultDialog(round, pairing, isUnderWay, changes), label),
    );
  }
}
