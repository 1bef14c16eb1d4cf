/** @file The player's actions that the server has not answered yet. They are stored, so a reload loses none. */

/** @import { ChatLine, ClientMessage } from "protocol" */
/** @import { Store } from "./store.js" */

/**
 * An unanswered action. Browsers keep these across releases, so add optional fields, and change no others.
 * @typedef {object} Pending
 * @property {string} id What the server's answer will name, and by which it knows a repeat.
 * @property {number} order Rises with each action, so that they are sent again in the order in which they were made.
 * @property {ClientMessage} message
 * @property {boolean} [isSent] Whether it has ever been written to a socket.
 * @property {number} [afterSeq] The room's `seq` up to which no line of chat can be this action's effect.
 */

/** One room's pending actions. Each has its own storage key, so two tabs never overwrite each other. */
export class Outbox {
  static #TIMEOUT_MS = 5_000;

  /** @type {Pending[]} The oldest first. */
  pending = [];
  #prefix = "";
  #timer = 0;
  #store;
  #overdue;

  /**
   * Starts empty, and in no room.
   * @param {Store} store
   * @param {() => void} overdue Called when the oldest action that was sent has had no answer for too long.
   */
  constructor(store, overdue) {
    this.#store = store;
    this.#overdue = overdue;
  }

  /**
   * Loads what an earlier page left pending in a room. Of the present room's actions, only chat goes along: the rest
   * were about a game that is over. Call `dropSaid` first, since the next room would not know a line for a repeat.
   * @param {string} room
   * @param {boolean} isPlayers Whether the seat is a player's, whose actions are erased when they sign out.
   */
  open(room, isPlayers) {
    const lines = this.clear().filter(({ message }) => message.type === "chat");
    this.#prefix = `${isPlayers ? "player:" : ""}pending:${room}:`;
    for (const line of lines) this.#save({ ...line, afterSeq: 0 });
    this.pending = this.#store.all(this.#prefix).sort((a, b) => a.order - b.order);
  }

  /**
   * Stores a new action, under a new ID.
   * @param {ClientMessage} message
   * @param {number} afterSeq The room's present `seq`.
   * @returns {Pending}
   */
  add(message, afterSeq) {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    const action = { id, order: Math.max(Date.now(), (this.pending.at(-1)?.order ?? 0) + 1), message, afterSeq };
    this.pending.push(action);
    this.#save(action);
    return action;
  }

  /**
   * Records that an action is being written to a socket.
   * @param {Pending} action
   */
  markSent(action) {
    action.isSent = true;
    this.#save(action);
    if (action === this.pending[0]) this.#restartTimer();
  }

  /**
   * Forgets an action, and returns it if it was pending.
   * @param {string | undefined} id
   * @returns {Pending | undefined}
   */
  take(id) {
    const index = this.pending.findIndex((action) => action.id === id);
    if (index < 0) return undefined;
    const [action] = this.pending.splice(index, 1);
    this.#store.set(this.#prefix + id, undefined);
    if (index === 0) this.#restartTimer();
    return action;
  }

  /**
   * Forgets the lines of chat that the room shows to have been said, although no answer came.
   * @param {ChatLine[]} said The room's lines from the player's seats.
   */
  dropSaid(said) {
    for (const { id, message, isSent } of [...this.pending]) {
      const afterSeq = this.pending.find((it) => it.id === id)?.afterSeq ?? Infinity;
      const line =
        isSent && message.type === "chat" && said.find((it) => it.seq > afterSeq && it.text === message.text);
      if (line) this.settle(id, line.seq);
    }
  }

  /**
   * Forgets an action that has counted. Later ones take effect after it, so an equal line is not mistaken for this one.
   * @param {string} id
   * @param {number} seq The room's, no earlier than the action's effect.
   */
  settle(id, seq) {
    if (this.take(id)?.message.type !== "chat") return;
    for (const action of this.pending)
      this.#save(Object.assign(action, { afterSeq: Math.max(seq, action.afterSeq ?? 0) }));
  }

  /**
   * Forgets every action, and returns them.
   * @returns {Pending[]}
   */
  clear() {
    const actions = [...this.pending];
    for (const { id } of actions) this.take(id);
    return actions;
  }

  /**
   * Writes an action to the browser's storage.
   * @param {Pending} action
   */
  #save(action) {
    this.#store.set(this.#prefix + action.id, action);
  }

  /** Starts the wait for the oldest action's answer. Other messages from the server do not prolong it. */
  #restartTimer() {
    clearTimeout(this.#timer);
    if (this.pending.length > 0) this.#timer = setTimeout(this.#overdue, Outbox.#TIMEOUT_MS);
  }
}
