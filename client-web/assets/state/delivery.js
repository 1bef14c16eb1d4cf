/** @file Gets each of the player's actions an answer: it counts once, or the player is told that it did not. */

/** @import { ClientMessage, Envelope, Event, Refusal, Seat } from "protocol" */
/** @import { Pending } from "./outbox.js" */
/** @import { Store } from "./store.js" */
import { Outbox } from "./outbox.js";

/**
 * What became of an action or a question. It is `unconfirmed` if no answer came, and it is not sent again.
 * @typedef {{ type: "done" }
 *   | { type: "acted", kind: ClientMessage["type"] }
 *   | { type: "refused", message: string, code?: string, action?: ClientMessage }
 *   | { type: "unconfirmed", action: ClientMessage }} Outcome
 */

/**
 * What delivery needs of its room.
 * @typedef {object} Link
 * @property {(message: Envelope) => void} send
 * @property {() => void} reconnect
 * @property {(outcome: Outcome) => void} report
 */

/**
 * Sends actions, and matches the server's answers to them. Call `start` after each welcome, and `stop` when its socket
 * closes.
 *
 * A server of the first release acknowledges nothing. There an action is answered by its effect or by any error, and
 * only a move, which names its step, is safe to send twice.
 */
export class Delivery {
  /** Whether the server answers an action's ID. */
  isAcknowledged = false;
  #isStarted = false;
  /** @type {ClientMessage | undefined} The unanswered request for a hint or a handoff code. */
  #question;
  #link;

  /**
   * Starts stopped, with an empty outbox.
   * @param {Store} store
   * @param {Link} link
   */
  constructor(store, link) {
    this.#link = link;
    this.outbox = new Outbox(store, () => this.#isStarted && link.reconnect());
  }

  /**
   * Sends the pending actions on a new socket, and gives up on those that are not safe to send again.
   * @param {number | undefined} step The room's. It is undefined after a restore, which makes every action unsafe.
   */
  start(step) {
    this.#isStarted = true;
    for (const action of [...this.outbox.pending]) {
      const { id, message, isSent } = action;
      const isMove = message.type === "move";
      const isSafe = this.isAcknowledged || !isSent || (isMove && message.step === step);
      if (isSafe && step !== undefined) {
        this.#transmit(action);
        continue;
      }
      this.outbox.take(id);
      // The board shows what became of a move whose step has passed.
      this.#link.report(isMove && step !== undefined ? { type: "done" } : { type: "unconfirmed", action: message });
    }
  }

  /** Holds later actions back until the next start, and gives up on an open question. */
  stop() {
    const question = this.#question;
    this.#isStarted = false;
    this.#question = undefined;
    if (question) this.#link.report({ type: "unconfirmed", action: question });
  }

  /**
   * Makes an action, which stays pending, across reconnections and reloads, until it is answered. Only a line of chat
   * may be pending twice.
   * @param {ClientMessage} message
   * @param {number} seq The room's.
   */
  act(message, seq) {
    const isRepeat = this.outbox.pending.some((action) => JSON.stringify(action.message) === JSON.stringify(message));
    if (isRepeat && message.type !== "chat") return;
    const action = this.outbox.add(message, seq);
    if (this.#isStarted) this.#transmit(action);
    this.#link.report({ type: "acted", kind: message.type });
  }

  /**
   * Asks for a hint or a handoff code. Its answer belongs to one socket, so it is not sent again.
   * @param {ClientMessage} message
   */
  ask(message) {
    if (!this.#isStarted) return this.#link.report({ type: "unconfirmed", action: message });
    this.#question = message;
    this.#link.send(message);
    this.#link.report({ type: "acted", kind: message.type });
  }

  /**
   * Stops waiting for the answer to a question of this type.
   * @param {"hint" | "handoff"} type
   */
  settleQuestion(type) {
    if (this.#question?.type === type) this.#question = undefined;
  }

  /**
   * Handles the server's acknowledgement of an action.
   * @param {string} id
   * @param {number} seq The room's.
   */
  handleDone(id, seq) {
    this.outbox.settle(id, seq);
    this.#link.report({ type: "done" });
  }

  /**
   * Handles an error. One with no ID answers a question, or an action whose ID went unread.
   * @param {Refusal} refusal
   */
  handleRefusal({ id, code, message }) {
    const question = id ? undefined : this.#question;
    const oldest = !this.isAcknowledged || code === "bad_message" ? this.outbox.pending[0] : undefined;
    const action = question ?? this.outbox.take(id ?? oldest?.id)?.message;
    if (question) this.#question = undefined;
    if (action || !id) this.#link.report({ type: "refused", message, code, action });
  }

  /**
   * Takes an update's events as answers, if the server acknowledges nothing.
   * @param {Event[]} events
   * @param {Seat[]} seats The player's.
   */
  handleEvents(events, seats) {
    if (this.isAcknowledged) return;
    for (const event of events) {
      this.outbox.take(this.outbox.pending.find(({ message }) => isEffectOf(event, message, seats))?.id);
    }
  }

  /**
   * Writes a pending action to the socket.
   * @param {Pending} action
   */
  #transmit(action) {
    this.outbox.markSent(action);
    this.#link.send(this.isAcknowledged ? { ...action.message, id: action.id } : action.message);
  }
}

/**
 * Whether an event is what a player's action asked for, or leaves nothing for it to do.
 * @param {Event} event
 * @param {ClientMessage} action
 * @param {Seat[]} seats The player's.
 * @returns {boolean}
 */
function isEffectOf(event, action, seats) {
  const isOwn = "seat" in event && seats.includes(event.seat);
  const agreements = { end: "ended", takeback: "taken_back", rematch: "rematch" };
  switch (action.type) {
    case "move":
      return event.type === "placed" && isOwn && String(event.square) === String(action.square);
    case "chat":
      return event.type === "chat" && isOwn && event.text === action.text;
    case "offer":
      return (event.type === "offered" && isOwn) || event.type === agreements[action.what];
    case "accept":
      return event.type === agreements[action.what];
    case "decline":
      return event.type === "declined" && isOwn;
    default:
      return event.type === "ended";
  }
}
