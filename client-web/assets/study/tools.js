/** @file The row of buttons under the study board. */

/** @import { App } from "../app.js" */
/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
import { el, set } from "../views/dom.js";
import { tool } from "../views/icons.js";
import { goTo } from "./address.js";
import { copyDialog } from "./copy-dialog.js";
import { playDialog } from "./play-dialog.js";

/** The tools. Those that the server cannot serve are left out, and those that do not apply now are disabled. */
export class Tools {
  #values;
  #play;
  #study;

  /**
   * Builds the row.
   * @param {App} app
   * @param {Study} study
   * @param {Review} review
   * @param {{ toggleValues: () => void, retry: () => void }} page What only the page can do.
   */
  constructor(app, study, review, page) {
    const { evaluates, takesLines } = study.requests;
    this.#study = study;
    this.#values = tool("eye", "Values", page.toggleValues);
    this.#play = tool("play", "Play from here", () => playDialog(app, study));
    this.retryButton = tool("back", "Retry", page.retry);
    const others = [
      review.isOffered && this.retryButton,
      this.#play,
      tool("copy", "Copy", () => copyDialog(app, study)),
      tool("pencil", "Set up", () => this.#setUp(app)),
      tool("folder", "Open", () => goTo(app, {})),
    ];
    this.element = el("div", { class: "actions" }, evaluates && this.#values, ...(takesLines ? others : []));
  }

  /**
   * Shows which tools apply to the position on the board.
   * @param {boolean} wantsValues
   */
  show(wantsValues) {
    set(this.#values, { "aria-pressed": String(wantsValues) });
    set(this.#play, { disabled: this.#study.mover === undefined });
  }

  /**
   * Goes on to set up a position, starting from the one on the board and with the turns that are left in it.
   * @param {App} app
   */
  #setUp(app) {
    const { game, board, to_move: mover, turns, moves } = this.#study.position.state;
    const turnsLeft = turns && (turns - Math.floor(moves / 2) || turns);
    goTo(app, { draft: { game, board, seat: mover ?? 0, turns: turnsLeft } });
  }
}
