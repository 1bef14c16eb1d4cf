/** @file The player's actions that the server has not answered yet. They are stored, so a reload loses none. */

/** @import { ClientMessage } from "protocol" */
/** @import { Store } from "./store.js" */

/**
 * An unanswered action. Browsers keep these across releases, so add optional fields, and change no others.
 * @typedef {object} Pending
 * @property {string} id What the server's answer will name, and by which it knows a repeat.
 * @property {number} order Rises with each action, so that they are sent again in the order in which they were made.
 * @property {ClientMessage} message
 * @property {boolean} [isSent] Whether it has ever been written to a socket.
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
   * were about a game that is over.
   * @param {string} room
   */
  open(room) {
    const lines = this.clear().filter(({ message }) => message.type === "chat");
    this.#prefix = `pending:${room}:`;
    for (const line of lines) this.#save(line);
    this.pending = this.#store.all(this.#prefix).sort((a, b) => a.order - b.order);
  }

  /**
   * Stores a new action, under a new ID.
   * @param {ClientMessage} message
   * @returns {Pending}
   */
  add(message) {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    const action = { id, order: Math.max(Date.now(), (this.pending.at(-1)?.order ?? 0) + 1), message };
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
