/** @file The move list, put together from the server's pages of history and the moves that arrive live. */

/** @import { Event, PastMove, State } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "./room.js" */

/** A game's moves from the first, with no gaps. It is incomplete until the earlier ones have been fetched. */
export class MoveList {
  /** @type {PastMove[]} */
  moves = [];
  /** A page that was read before this step may hold moves that were taken back. */
  #validFrom = 0;
  #isFetching = false;
  #api;
  #room;
  #changed;

  /**
   * Listens for a room's new moves, and fetches the earlier ones.
   * @param {Api} api
   * @param {Room} room
   * @param {() => void} changed Called when a page has arrived.
   */
  constructor(api, room, changed) {
    this.#api = api;
    this.#room = room;
    this.#changed = changed;
    room.on((change) => {
      if (change.type === "update") for (const event of change.events) this.#apply(event, room.state);
      // If anything but moves changed the position while disconnected, any move may have been taken back.
      if (
        change.type === "reconnected" &&
        room.state.step - change.before.step !== room.state.moves - change.before.moves
      ) {
        this.#rewind(0);
      }
      if (change.type === "update" || change.type === "reconnected") this.#fetchMissing();
    }, room.signal);
    this.#fetchMissing();
  }

  /**
   * Adds the move of a `placed` event, or removes those of a `taken_back`.
   * @param {Event} event
   * @param {State} state
   */
  #apply(event, state) {
    if (event.type === "taken_back") this.#rewind(state.moves);
    if (event.type !== "placed" || this.moves.length + 1 < state.moves) return;
    this.moves.length = state.moves - 1;
    this.moves.push({ seat: event.seat, square: event.square, score: state.score });
  }

  /**
   * Drops all but the first `count` moves, and marks pages that were read earlier as out of date.
   * @param {number} count
   */
  #rewind(count) {
    this.moves.length = Math.min(this.moves.length, count);
    this.#validFrom = this.#room.state.step;
  }

  /** Fetches pages until nothing is missing. A failure is tried again at the next change. */
  async #fetchMissing() {
    const { id, signal } = this.#room;
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (this.moves.length < this.#room.state.moves) {
      const page = await this.#api.moves(id, this.moves.length).catch(() => undefined);
      if (!page?.moves.length || signal.aborted) break;
      if (page.step < this.#validFrom || page.from !== this.moves.length) continue;
      this.moves.push(...page.moves.slice(0, this.#room.state.moves - page.from));
      this.#changed();
    }
    this.#isFetching = false;
  }
}
