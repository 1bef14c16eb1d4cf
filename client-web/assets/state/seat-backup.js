/** @file A copy of a guest's seats in a cookie. The server sets it, so it outlasts a browser's erasing of local storage. */

/** @import { Api } from "../net/api.js" */
/** @import { Store } from "./store.js" */

/** @typedef {{ room: string, token: string, seats: number[] }} CopiedSeat */

/** Sends changes to the cookie one at a time, since each answer replaces it whole. */
export class SeatBackup {
  static #MAX_SEATS = 100;

  /** @type {Promise<CopiedSeat[]>} */
  #latest = Promise.resolve([]);
  #api;
  #store;

  /**
   * Takes the store that remembers deletions until the server has made them.
   * @param {Api} api
   * @param {Store} store
   */
  constructor(api, store) {
    this.#api = api;
    this.#store = store;
  }

  /**
   * Adds seats to the copy.
   * @param {CopiedSeat[]} seats The last is kept the longest.
   * @returns {Promise<CopiedSeat[]>} The whole copy, the oldest first. It is empty if the server did not answer.
   */
  keep(seats) {
    const keep = seats.slice(-SeatBackup.#MAX_SEATS).map(({ room, token, seats }) => ({ room, token, seats }));
    for (const { room } of keep) this.#store.set(`forgotten:${room}`, undefined);
    return (this.#latest = this.#latest.then(() => this.#send(keep)).catch(() => []));
  }

  /**
   * Takes a room's seat out of the copy. If the server does not answer, that is done with the next change.
   * @param {string} room
   */
  forget(room) {
    this.#store.set(`forgotten:${room}`, room);
    this.keep([]);
  }

  /**
   * Makes one request, with the deletions that are due.
   * @param {CopiedSeat[]} keep
   * @returns {Promise<CopiedSeat[]>}
   */
  async #send(keep) {
    const forget = this.#store.all("forgotten:");
    /** @type {{ seats: CopiedSeat[] }} */
    const { seats } = await this.#api.send("POST", "guest/seats", { keep, forget });
    for (const room of forget) this.#store.set(`forgotten:${room}`, undefined);
    return seats.filter(({ room }) => !this.#store.get(`forgotten:${room}`));
  }
}
