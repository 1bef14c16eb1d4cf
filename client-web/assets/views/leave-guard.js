/** @file Warns a player who is about to leave a timed game, or an action that has not been sent. */

/** @import { Room } from "../state/room.js" */
import { confirm } from "./dialog.js";

/** Knows the room that is on the screen, and whether leaving it costs anything. */
export class LeaveGuard {
  /** @type {Room | undefined} */
  #room;

  /** Has the browser ask before it closes or reloads the page, whenever that would cost something. */
  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.guardedRoom || this.#room?.pending.length) event.preventDefault();
    });
  }

  /**
   * The ID of the room that is on the screen, if leaving it calls for a question.
   * @returns {string | undefined}
   */
  get guardedRoom() {
    return this.#question() && this.#room?.id;
  }

  /**
   * Whether the screen shows an unfinished game in which this browser has a seat.
   * @returns {boolean}
   */
  get isPlaying() {
    return Boolean(this.#room?.seats.length && !this.#room.state.result);
  }

  /**
   * Sets the room that is on the screen.
   * @param {Room | undefined} room
   */
  watch(room) {
    this.#room = room;
  }

  /**
   * Goes to another of the server's pages, after asking if that costs something. The question lapses with its reason.
   * @param {() => void} leave
   */
  confirm(leave) {
    const question = this.#question();
    if (!question) return leave();
    const asking = confirm(question, "Leave", leave, "danger");
    this.#room?.on(() => this.#question() || asking.close(), this.#room.signal);
  }

  /**
   * What to ask a player who leaves now, if anything.
   * @returns {string | undefined}
   */
  #question() {
    if (!this.#room?.seats.length) return undefined;
    const { state, pending, isConnected } = this.#room;
    if (state.clock && !state.days && state.status === "playing") return "Leave this timed game? You may lose on time.";
    return pending.length > 0 && !isConnected
      ? "Leave now? What you did last is sent only when you return."
      : undefined;
  }
}
