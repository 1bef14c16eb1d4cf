/** @file The line above the study board: both players with their counts, and the position's value between them. */

/** @import { Study } from "./study.js" */
import { el, set, write } from "../views/dom.js";
import { pieceIcon } from "../views/picture.js";
import { leadText, recordedName } from "./words.js";

/** The players and the value. The side to move is underlined. */
export class Scoreboard {
  #lead = el("b");
  #certainty = el("small");
  #value = el("p", { class: "position-value", role: "group", "aria-label": "Value" }, this.#lead, " ", this.#certainty);
  #sides;
  #study;

  /**
   * Builds the line.
   * @param {Study} study
   */
  constructor(study) {
    const { game } = study;
    this.#study = study;
    this.#sides = [0, 1].map((seat) => {
      const count = el("span");
      const words = el("span", { class: "visually-hidden" });
      const name = el("bdi", { class: "name" }, recordedName(study, seat));
      const side = el(
        "p",
        { class: "contender" },
        el("b", { class: "count" }, pieceIcon(game, seat), count),
        words,
        name,
      );
      return { side, count, words };
    });
    this.element = el("div", { class: "scoreboard" }, this.#sides[0].side, this.#value, this.#sides[1].side);
  }

  /**
   * Shows the counts of the position on the board, and its value.
   * @param {{ value: number, exact: boolean } | undefined} lead
   * @param {boolean} isThinking Whether a better value is on its way.
   */
  show(lead, isThinking) {
    const { game, position } = this.#study;
    const { score, to_move: mover } = position.state;
    this.#sides.forEach(({ side, count, words }, seat) => {
      write(count, String(score[seat]));
      write(words, ` ${game.pieces[seat].colour} pieces${seat === mover ? ", to move" : ""}: `);
      set(side, { "data-moving": seat === mover });
    });
    write(this.#lead, lead ? leadText(game, lead) : "");
    write(this.#certainty, lead?.exact ? "exact" : isThinking ? "thinking…" : lead ? "estimate" : "");
    set(this.#value, { "data-exact": lead?.exact });
  }
}
