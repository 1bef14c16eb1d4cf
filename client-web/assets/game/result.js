/** @file The result of a finished game. */

/** @import { Room } from "../state/room.js" */
import { el, set, write } from "../views/dom.js";
import { isYou } from "../views/labels.js";
import { ending } from "../views/sentences.js";

/** Who won and why. It is green for the winner, and for a watcher or two players at one device. */
export class Result {
  #verdict = el("h2");
  #why = el("p");
  element = el("section", { class: "result" }, this.#verdict, this.#why);
  #room;

  /**
   * Builds the box.
   * @param {Room} room
   */
  constructor(room) {
    this.#room = room;
  }

  /**
   * Shows the result, if there is one.
   * @param {boolean} isSettled Whether the board's animation has finished. The result is hidden until it has.
   */
  show(isSettled) {
    const room = this.#room;
    const winner = room.state.result?.winner ?? null;
    const [verdict, why] = ending(room);
    write(this.#verdict, verdict);
    write(this.#why, why);
    set(this.element, { hidden: !verdict || !isSettled, "data-won": winner !== null && !isYou(room, 1 - winner) });
  }
}
