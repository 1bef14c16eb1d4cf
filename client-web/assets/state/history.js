/** @file The move list, kept whole from pages of history and from the moves that arrive. */

/** @import { Event, PastMove, State } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "./room.js" */

/** The first moves of a game, and in time all of them. */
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
   * Follows a room, and fetches what came before.
   * @param {Api} api
   * @param {Room} room
   * @param {() => void} changed Called when a page has arrived.
   */
  constructor(api, room, changed) {
    this.#api = api;
    this.#room = room;
    this.#changed = changed;
    room.on((news) => {
      if (news.type === "update") news.events.forEach((event) => this.#follow(event, room.state));
      // If anything but moves changed the position during a break, nothing is known to stand.
      if (news.type === "back" && room.state.step - news.before.step !== room.state.moves - news.before.moves) {
        this.#rewind(0);
      }
      if (news.type === "update" || news.type === "back") this.#fill();
    }, room.signal);
    this.#fill();
  }

  /**
   * Follows one event.
   * @param {Event} event
   * @param {State} state
   */
  #follow(event, state) {
    if (event.type === "taken_back") this.#rewind(state.moves);
    if (event.type !== "placed" || this.moves.length + 1 < state.moves) return;
    this.moves.length = state.moves - 1;
    this.moves.push({ seat: event.seat, square: event.square, score: state.score });
  }

  /**
   * Keeps only so many moves.
   * @param {number} count
   */
  #rewind(count) {
    this.moves.length = Math.min(this.moves.length, count);
    this.#validFrom = this.#room.state.step;
  }

  /** Fetches pages until nothing is missing. A failure is tried again at the next change. */
  async #fill() {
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
