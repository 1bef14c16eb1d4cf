/** @file Warns a player who is about to leave a timed game, or to close the page on an action that is pending. */

/** @import { Room } from "../state/room.js" */
import { confirm } from "./dialog.js";

/** Knows the room that is on the screen, and whether leaving it costs anything. */
export class LeaveGuard {
  /** @type {Room | undefined} */
  #room;

  /** Has the browser ask before it closes or reloads the page, whenever that would cost something. */
  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.timedGame || this.#room?.pending.length) event.preventDefault();
    });
  }

  /**
   * The ID of the room, if the player has a seat there in a timed game that is being played.
   * @returns {string | undefined}
   */
  get timedGame() {
    const room = this.#room;
    return room?.seats.length && room.state.clock && room.state.status === "playing" ? room.id : undefined;
  }

  /**
   * Sets the room that is on the screen.
   * @param {Room | undefined} room
   */
  watch(room) {
    this.#room = room;
  }

  /**
   * Goes to another of the server's pages, after asking if the player is in a timed game.
   * @param {() => void} leave
   */
  confirm(leave) {
    if (this.timedGame) confirm("Leave this timed game? You may lose on time.", "Leave", leave, "danger");
    else leave();
  }
}
