/** @file The seats that this browser holds. Each has its own storage key, so two tabs never overwrite each other. */

/** @import { ClientMessage, State } from "protocol" */
/** @import { Store } from "./store.js" */

/**
 * A stored seat. Browsers keep these across releases, so add optional fields, and change no others.
 * @typedef {object} SavedSeat
 * @property {string} room
 * @property {string} token
 * @property {number[]} seats
 * @property {number} playedAt
 * @property {ClientMessage} [entry] The request that takes the seat, until it has been answered.
 * @property {string} [title]
 * @property {string} [opponent]
 * @property {Standing} [standing]
 * @property {boolean} [awaitsRematch] Whether a finished game may still lead to another.
 * @property {boolean} [isSearch] Whether this is a quick match that found nobody yet, which no list shows.
 * @property {Progress} [seen] The last state that was on the screen, by which a restore from a backup is noticed.
 */

/** @typedef {Pick<State, "seq" | "step" | "moves">} Progress */

/** @typedef {"yours" | "theirs" | "waiting" | "won" | "lost" | "over" | "gone"} Standing */

/** The saved seats, and this tab's unanswered request for a seat that cannot be saved under its room yet. */
export class SeatStore {
  #store;
  #tab;

  /**
   * Keeps the seats in `store`, and the tab's request in `tab`.
   * @param {Store} store
   * @param {Store} tab
   */
  constructor(store, tab) {
    this.#store = store;
    this.#tab = tab;
  }

  /**
   * The saved seat for a room.
   * @param {string} room
   * @returns {SavedSeat | undefined}
   */
  get(room) {
    return this.#store.get(`seat:${room}`);
  }

  /**
   * Every saved seat: games that wait for the player first, finished ones last, and otherwise the latest first.
   * @returns {SavedSeat[]}
   */
  all() {
    const rank = (/** @type {SavedSeat} */ it) => (it.standing === "yours" ? 0 : isUnfinished(it) ? 1 : 2);
    return this.#store.all("seat:").sort((a, b) => rank(a) - rank(b) || b.playedAt - a.playedAt);
  }

  /**
   * Stores a request before it is sent. Sending it again gives the same seat, so a lost answer loses nothing.
   * @param {ClientMessage & { token: string }} entry
   */
  saveRequest(entry) {
    if ("room" in entry && !this.get(entry.room)) {
      this.#put({ room: entry.room, token: entry.token, seats: [], playedAt: Date.now(), entry });
    } else this.#tab.set("request", entry);
  }

  /**
   * The request that this tab sent before it was reloaded, if no answer came.
   * @returns {ClientMessage | undefined}
   */
  pendingRequest() {
    return this.#tab.get("request");
  }

  /** Forgets this tab's request, so that the next page to load does not send it again. */
  clearRequest() {
    this.#tab.set("request", undefined);
  }

  /**
   * Forgets a request that has been answered, or given up on.
   * @param {ClientMessage} entry
   * @param {boolean} isRefused Whether it certainly took no seat.
   */
  finishRequest(entry, isRefused) {
    this.clearRequest();
    if (isRefused && "room" in entry && this.get(entry.room)?.entry) this.forget(entry.room);
  }

  /**
   * Stores how a game stands. If the player's offer led to a rematch, a seat is saved for that too.
   * @param {Pick<SavedSeat, "room" | "token" | "seats" | "playedAt" | "title" | "seen" | "isSearch">} savedSeat
   * @param {State} state
   */
  saveState({ room, token, seats, playedAt, title, seen, isSearch }, state) {
    const other =
      seats.length === 1 ? state.players[1 - seats[0]] : { name: "somebody at this device", unnamed: false };
    const awaitsRematch = state.offers.some((offer) => offer.what === "rematch" && seats.includes(offer.seat));
    const savedSeat = { room, token, seats, playedAt, title, opponent: other?.unnamed ? "a guest" : other?.name };
    if (state.next_room && !this.get(state.next_room) && this.get(room)?.awaitsRematch) {
      this.#put({ ...savedSeat, room: state.next_room, seats: seats.map((seat) => 1 - seat), standing: "theirs" });
    }
    this.#put({ ...savedSeat, standing: standing(state, seats), awaitsRematch, seen, isSearch });
  }

  /**
   * Stores that the server has no such room. The token is kept, since the room may return with a backup.
   * @param {SavedSeat} savedSeat
   */
  markGone(savedSeat) {
    this.#put({ ...savedSeat, standing: "gone", awaitsRematch: false });
  }

  /** Deletes the seats of quick matches that were given up long ago. */
  forgetOldSearches() {
    const KEPT_MS = 3_600_000;
    for (const { room, isSearch, playedAt } of this.all()) {
      if (isSearch && Date.now() - playedAt > KEPT_MS) this.forget(room);
    }
  }

  /**
   * Deletes a room's token for good, and the actions that were pending there.
   * @param {string} room
   */
  forget(room) {
    this.#store.set(`seat:${room}`, undefined);
    for (const { id } of this.#store.all(`pending:${room}:`)) this.#store.set(`pending:${room}:${id}`, undefined);
  }

  /**
   * Stores a seat under its room's key.
   * @param {SavedSeat} savedSeat
   */
  #put(savedSeat) {
    this.#store.set(`seat:${savedSeat.room}`, savedSeat);
  }
}

/**
 * Whether there is still something to play.
 * @param {SavedSeat} savedSeat
 * @returns {boolean}
 */
export function isUnfinished({ standing }) {
  return standing !== "won" && standing !== "lost" && standing !== "over" && standing !== "gone";
}

/**
 * A version 4 UUID. `crypto.randomUUID` is missing over plain http.
 * @returns {string}
 */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/**
 * Whose turn it is, or how it ended, for the holder of these seats.
 * @param {State} state
 * @param {number[]} seats
 * @returns {Standing}
 */
function standing({ result, to_move: mover, status }, seats) {
  if (result) return result.winner === null || seats.length > 1 ? "over" : seats[0] === result.winner ? "won" : "lost";
  if (status === "waiting") return "waiting";
  return mover !== null && seats.includes(mover) ? "yours" : "theirs";
}
