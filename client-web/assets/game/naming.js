/** @file Lets a player who sat down without a name give one, while the game goes on. */

/** @import { Seat } from "protocol" */
/** @import { Room } from "../state/room.js" */
/** @import { Store } from "../state/store.js" */
import { button, el, set } from "../views/dom.js";
import { playerName } from "../views/labels.js";
import { nameDialog, nameForm } from "../views/name-form.js";

/** The card that asks a guest for a name once, and the dialog that any seat without one can open. */
export class Naming {
  #isAsking;
  #room;
  #store;

  /**
   * Builds the card. It asks only in a game against a person, and only if this browser has never been asked.
   * @param {Room} room
   * @param {Store} store
   */
  constructor(room, store) {
    const { seats, state, hasDelivery } = room;
    const hasComputer = state.players.some((player) => player?.kind === "computer");
    const isUnnamed = seats.length === 1 && state.players[seats[0]]?.unnamed;
    this.#room = room;
    this.#store = store;
    this.#isAsking = Boolean(hasDelivery && isUnnamed && !hasComputer && !store.get("was-asked-name"));
    const answer = (/** @type {string} */ name) => {
      this.#isAsking = false;
      store.set("was-asked-name", true);
      this.#save(seats[0], name);
      this.show();
    };
    const dismiss = button("Not now", () => answer(""), { class: "link" });
    const heading = el("div", { class: "heading" }, el("h2", {}, "Who is playing?"), dismiss);
    this.element = el("section", { class: "card naming" }, heading, nameForm("Your name", answer));
  }

  /** Shows the card, for as long as the question is open. Once it has been seen in a game, it is not asked again. */
  show() {
    const { state, seats } = this.#room;
    const isShown = this.#isAsking && state.players[seats[0]]?.unnamed;
    set(this.element, { hidden: !isShown });
    if (isShown && state.status === "playing") this.#store.set("was-asked-name", true);
  }

  /**
   * Opens the dialog for one of the player's seats.
   * @param {Seat} seat
   */
  ask(seat) {
    const title = this.#room.seats.length === 1 ? "Your name" : `A name for ${playerName(this.#room, seat)}`;
    nameDialog(title, (name) => this.#save(seat, name));
  }

  /**
   * Sends a name, unless it is empty. It is remembered for later games, except where two share the device.
   * @param {Seat} seat
   * @param {string} name
   */
  #save(seat, name) {
    if (!name) return;
    if (this.#room.seats.length === 1) this.#store.set("name", name);
    this.#room.act({ type: "set_name", name, seat });
  }
}
