/** @file Tells a screen reader what happens in the game. */

/** @import { Event } from "protocol" */
/** @import { Room } from "../state/room.js" */
import { el } from "../views/dom.js";
import { isYou } from "../views/labels.js";
import { describeEvents, ending } from "../views/sentences.js";

/** A live region, which only a screen reader shows. */
export class Announcer {
  element = el("div", { class: "visually-hidden", "aria-live": "polite" });
  #room;

  /**
   * Announces each of a room's updates.
   * @param {Room} room
   */
  constructor(room) {
    this.#room = room;
    room.on((change) => change.type === "update" && this.#sayUpdate(change.events), room.signal);
  }

  /**
   * Announces sentences. They are added rather than replaced, so that a quick reply cuts none short.
   * @param {unknown[]} parts Those that are false or empty are left out.
   */
  say(parts) {
    const KEPT = 4;
    const words = parts.filter(Boolean).join(" ");
    if (words) this.element.append(el("p", {}, words));
    if (this.element.children.length > KEPT) this.element.firstChild?.remove();
  }

  /**
   * Announces an update's events, with the counts and the turn after a move, and the result at the end.
   * @param {Event[]} events
   */
  #sayUpdate(events) {
    const room = this.#room;
    const { state, game } = room;
    const has = (/** @type {string} */ type) => events.some((event) => event.type === type);
    this.say([
      describeEvents(events, room, true),
      has("placed") && `${game.pieces.map(({ colour }, seat) => `${colour} ${state.score[seat]}`).join(", ")}.`,
      has("ended") && ending(room).join(" "),
      has("placed") && isYou(room, state.to_move ?? -1) && "Your turn.",
    ]);
  }
}
