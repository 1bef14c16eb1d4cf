/** @file The result of a finished game. */

/** @import { Ratings } from "../state/ratings.js" */
/** @import { Room } from "../state/room.js" */
import { el, set, write } from "../views/dom.js";
import { isYou, playerName } from "../views/labels.js";
import { ending } from "../views/sentences.js";
import { gain } from "../views/text.js";
import { ratingText } from "../views/who.js";

/** Who won and why, and what that did to the ratings. It is green for the winner, and for a watcher or two players at one device. */
export class Result {
  #verdict = el("h2");
  #why = el("p");
  #changes = el("p", { class: "rating-change", role: "status" });
  element = el("section", { class: "result" }, this.#verdict, this.#why, this.#changes);
  #room;
  #ratings;

  /**
   * Builds the box.
   * @param {Room} room
   * @param {Ratings} ratings
   */
  constructor(room, ratings) {
    this.#ratings = ratings;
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
    const changes = (this.#ratings.changes ?? []).flatMap((change, seat) => {
      const whose = isYou(room, seat) ? "Your rating" : playerName(room, seat);
      const rating = this.#ratings.shown[seat];
      return isYou(room, 1 - seat) || !rating ? [] : `${whose}: ${ratingText(rating)} (${gain(change)})`;
    });
    write(this.#changes, changes.join(" · "));
    set(this.element, { hidden: !verdict || !isSettled, "data-won": winner !== null && !isYou(room, 1 - winner) });
  }
}
