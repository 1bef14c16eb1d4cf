/** @file The ratings of a rated game's players, and what its result did to them. A room's state holds neither. */

/** @import { Profile, Rating, RatingChange } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "./room.js" */

/** Fetches each player's rating once, and the changes when the game ends. */
export class Ratings {
  /** @type {(Rating | undefined)[]} By seat. A game that had ended before it was opened has none. */
  current = [];
  /** @type {RatingChange[] | undefined} By seat. */
  changes;
  /** @type {Set<number | "changes">} */
  #asked = new Set();
  #api;
  #room;
  #changed;

  /**
   * Follows a room, if it is rated.
   * @param {Api} api
   * @param {Room} room
   * @param {() => void} changed
   */
  constructor(api, room, changed) {
    this.#api = api;
    this.#room = room;
    this.#changed = changed;
    if (!room.state.rated) return;
    room.on(() => this.#fetchMissing(), room.signal);
    this.#fetchMissing();
  }

  /** Asks for whatever the room's state calls for, and has not been asked for. */
  #fetchMissing() {
    const { players, result, moves } = this.#room.state;
    if (result && moves >= 2) this.#once("changes", () => this.#fetchChanges());
    if (result) return;
    players.forEach((it, seat) => it?.player && this.#once(seat, () => this.#fetchRating(seat, it.player ?? "")));
  }

  /**
   * Does a job unless it has been done. One that fails is tried again with the room's next change.
   * @param {number | "changes"} key
   * @param {() => Promise<void>} job
   */
  #once(key, job) {
    if (this.#asked.has(key)) return;
    this.#asked.add(key);
    job().then(this.#changed, () => this.#asked.delete(key));
  }

  /**
   * Fetches the rating of one seat's player.
   * @param {number} seat
   * @param {string} name
   */
  async #fetchRating(seat, name) {
    const { game } = this.#room.state;
    /** @type {Profile} */
    const profile = await this.#api.get(`players/${encodeURIComponent(name)}`);
    this.current[seat] = profile.ratings[game];
  }

  /** Fetches what the result did to both ratings. */
  async #fetchChanges() {
    this.changes = (await this.#api.summary(this.#room.id)).rating_changes ?? undefined;
  }
}
