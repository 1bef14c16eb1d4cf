/** @file What needs the player's attention: a lost link, pending and refused actions, offers, and paused clocks. */

/** @import { ClientMessage, Proposal } from "protocol" */
/** @import { Change, Room } from "../state/room.js" */
import { button, el, sync, write } from "../views/dom.js";
import { count, countdown, describeAction, offer, playerName } from "../views/text.js";

/**
 * One notice. Its element is kept for as long as its key is, so that a countdown in its text moves no focus.
 * @typedef {object} Notice
 * @property {string} key
 * @property {"trouble" | "question" | "info" | "sending"} kind
 * @property {string} text
 * @property {() => HTMLElement[]} [buttons]
 */

/** The list of notices. Most follow from the room's state. Reports stay until the player acts or dismisses them. */
export class Notices {
  element = el("div", { class: "notices" });
  /** @type {Notice[]} */
  #reports = [];
  #room;

  /**
   * Follows a room, and reports at once if a restore has taken its game back.
   * @param {Room} room
   */
  constructor(room) {
    this.#room = room;
    room.on((change) => this.#handleChange(change), room.signal);
    if (!room.lostProgress) return;
    const lost = room.lostProgress.moves - room.state.moves;
    const what = lost > 0 ? `the last ${count(lost, "move")} ${lost > 1 ? "are" : "is"}` : "the latest changes are";
    this.report("trouble", `The server was restored from a backup, so ${what} lost.`);
  }

  /**
   * Adds a notice that stays until the player dismisses it or does something else.
   * @param {Notice["kind"]} kind
   * @param {string} text
   */
  report(kind, text) {
    const others = () => this.#reports.filter(({ key }) => key !== text);
    const dismiss = () => {
      this.#reports = others();
      this.show();
    };
    const buttons = () => [button("×", dismiss, { class: "quiet dismiss", "aria-label": "Dismiss" })];
    this.#reports = [...others(), { key: text, kind, text, buttons }];
    this.show();
  }

  /** Shows the notices that apply now. */
  show() {
    const notices = [...this.#link(), ...this.#reports, ...this.#offers(), ...this.#absence(), ...this.#sending()];
    sync(
      this.element,
      notices,
      ({ key }) => key,
      ({ kind, buttons }) =>
        el(
          "p",
          { class: `notice ${kind}` },
          el("span", { role: kind === "trouble" && "alert" }),
          ...(buttons?.() ?? []),
        ),
    );
    notices.forEach(({ text }, index) => write(this.element.children[index].children[0], text));
  }

  /**
   * Reports each action that did not count, or that may not have.
   * @param {Change} change
   */
  #handleChange(change) {
    const subject = (/** @type {ClientMessage} */ action) => describeAction(action, this.#room.game);
    if (change.type === "acted") this.#reports = [];
    if (change.type === "unconfirmed") {
      this.report("trouble", `No answer came to ${subject(change.action)}. If it does not show, it was not sent.`);
    } else if (change.type === "refused") {
      const refused = change.action ? `Refused: ${subject(change.action)}. ` : "";
      this.report("trouble", refused + change.message);
    }
  }

  /**
   * The notice of a lost connection.
   * @returns {Notice[]}
   */
  #link() {
    const { isConnected, state } = this.#room;
    const clock = typeof state.clock?.running === "number" ? " The clock may still be running." : "";
    return isConnected ? [] : [{ key: "link", kind: "trouble", text: `Connection lost. Reconnecting…${clock}` }];
  }

  /**
   * A notice for each pending action. Chat shows its own.
   * @returns {Notice[]}
   */
  #sending() {
    const { pending, game } = this.#room;
    return pending
      .filter(({ message }) => message.type !== "chat")
      .map(({ id, message }) => ({ key: id, kind: "sending", text: `Sending ${describeAction(message, game)}…` }));
  }

  /**
   * A notice for each open offer, unless the player's answer to it is on its way.
   * @returns {Notice[]}
   */
  #offers() {
    const room = this.#room;
    const { state, seats, pending } = room;
    const answer = (/** @type {"accept" | "decline"} */ type, /** @type {Proposal} */ what) => () =>
      room.act({ type, what, step: room.state.step });
    return state.offers.flatMap(({ seat, what }) => {
      const key = `offer ${seat} ${what}`;
      const text = offer(playerName(state, seat), what);
      if (!text || pending.some(({ message }) => "what" in message && message.what === what)) return [];
      if (seats.length === 0) return { key, kind: "info", text };
      if (seats.every((own) => own === seat)) return { key, kind: "info", text: "Your offer awaits an answer." };
      const buttons = () => [
        button("Accept", answer("accept", what), { class: "primary" }),
        button("Decline", answer("decline", what)),
      ];
      return { key, kind: "question", text, buttons };
    });
  }

  /**
   * The notice about an opponent who is away: the clocks wait for them, or the win may be claimed.
   * @returns {Notice[]}
   */
  #absence() {
    const room = this.#room;
    const { state, seats, presence, arrived, isConnected } = room;
    const isPaused = state.clock?.paused;
    const wait = isPaused ? presence?.start_clocks_in_ms : presence?.claim_in_ms;
    const paused = "The clocks are paused until both players are back.";
    if (state.result || !isConnected) return [];
    if (seats.length !== 1 || typeof wait !== "number") {
      return isPaused ? [{ key: "paused", kind: "info", text: paused }] : [];
    }
    const left = wait - (performance.now() - arrived.presence);
    if (left > 0) {
      const advice = isPaused ? `${paused} You may start them in` : "Your opponent has left. You may claim the win in";
      return [{ key: "away", kind: "info", text: `${advice} ${countdown(left)}.` }];
    }
    const type = isPaused ? "start_clocks" : "claim";
    const label = isPaused ? "Start the clocks" : "Claim the win";
    const buttons = () => [button(label, () => room.act({ type }), { class: "primary" })];
    return [{ key: type, kind: "question", text: "Your opponent has not returned.", buttons }];
  }
}
