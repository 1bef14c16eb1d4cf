/** @file The ratings of a rated game's players, and what its result did to them. A room's state holds neither. */

/** @import { Profile, Rating, RatingChange } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "./room.js" */

/** Fetches each player's rating when the game is opened, and again with the changes when it ends. */
export class Ratings {
  /** @type {(Pick<Rating, "rating" | "provisional"> | undefined)[]} By seat: before the game, and then after it. */
  shown = [];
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
    for (const [seat, player] of players.entries()) {
      const name = player?.player;
      if (!name) continue;
      this.#once(seat, async () => {
        const rating = await this.#fetchRating(name);
        if (!this.changes) this.shown[seat] = rating;
      });
    }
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
   * Fetches a player's present rating in the room's game.
   * @param {string} name
   * @returns {Promise<Rating | undefined>}
   */
  async #fetchRating(name) {
    const { game } = this.#room.state;
    /** @type {Profile} */
    const profile = await this.#api.get(`players/${encodeURIComponent(name)}`);
    return profile.ratings[game];
  }

  /**
   * Fetches what the result did to both ratings. Only a profile says whether a rating is provisional, so one that has
   * changed again since the game counts as settled.
   */
  async #fetchChanges() {
    const { id, state } = this.#room;
    const changes = (await this.#api.summary(id)).rating_changes;
    if (!changes) return;
    const latest = await Promise.all(
      state.players.map((it) => (it?.player ? this.#fetchRating(it.player) : undefined)),
    );
    this.shown = changes.map(({ after }, seat) => ({
      rating: after,
      provisional: latest[seat]?.rating === after && latest[seat].provisional,
    }));
    this.changes = changes;
  }
}
