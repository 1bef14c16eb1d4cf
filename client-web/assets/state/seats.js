/** @file The seats that this browser holds. Each has its own storage key, so two tabs never overwrite each other. */

/** @import { ClientMessage, State } from "protocol" */
/** @import { SeatBackup } from "./seat-backup.js" */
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
 * @property {string} [opponentTag] "bot" or "guest".
 * @property {Standing} [standing] A seat that came back from the backup has none until its room has been fetched.
 * @property {boolean} [isPlayers] Whether the seat belongs to the player who is signed in, and not to its token.
 * @property {boolean} [awaitsRematch] Whether a finished game may still lead to another.
 * @property {boolean} [isSearch] Whether this is a quick match that found nobody yet, which no list shows.
 * @property {Progress} [seen] The last state that was on the screen, by which a restore from a backup is noticed.
 */

/** @typedef {Pick<State, "seq" | "step" | "moves">} Progress */

/** @typedef {"yours" | "theirs" | "waiting" | "won" | "lost" | "over" | "gone"} Standing */

/**
 * The saved seats, and this tab's unanswered request for a seat that cannot be saved under its room yet.
 *
 * A guest's seats are in local storage and in the backup. A player's are on the server, so only the tab notes them.
 */
export class SeatStore {
  #store;
  #tab;
  #backup;

  /**
   * Takes the places where seats are kept.
   * @param {Store} store
   * @param {Store} tab
   * @param {SeatBackup} backup
   */
  constructor(store, tab, backup) {
    this.#store = store;
    this.#tab = tab;
    this.#backup = backup;
  }

  /** Brings the backup up to date, and takes from it the seats that local storage has lost. */
  async restore() {
    const copies = await this.#backup.keep(this.all().filter(isTaken).reverse());
    copies.forEach(({ room, token, seats }, index) => {
      const playedAt = Date.now() - copies.length + index;
      if (!this.#store.get(`seat:${room}`)) this.#store.set(`seat:${room}`, { room, token, seats, playedAt });
    });
  }

  /**
   * The saved seat for a room, a player's or a guest's.
   * @param {string} room
   * @returns {SavedSeat | undefined}
   */
  get(room) {
    return this.#tab.get(`seat:${room}`) ?? this.#store.get(`seat:${room}`);
  }

  /**
   * Every guest's seat: games that wait for the guest first, finished ones last, and otherwise the latest first.
   * @returns {SavedSeat[]}
   */
  all() {
    const rank = (/** @type {SavedSeat} */ it) => (it.standing === "yours" ? 0 : isUnfinished(it) ? 1 : 2);
    return this.#store.all("seat:").sort((a, b) => rank(a) - rank(b) || b.playedAt - a.playedAt);
  }

  /**
   * Stores a request before it is sent. Sending it again gives the same seat, so a lost answer loses nothing.
   * @param {ClientMessage & { token: string }} entry
   * @param {boolean} isPlayers Whether it is a signed-in player's.
   */
  saveRequest(entry, isPlayers) {
    if ("room" in entry && !this.get(entry.room)) {
      this.#put({ room: entry.room, token: entry.token, seats: [], playedAt: Date.now(), entry, isPlayers });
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
    const other = seats.length === 1 ? state.players[1 - seats[0]] : undefined;
    const opponent = seats.length > 1 ? "somebody at this device" : other?.unnamed ? "a guest" : other?.name;
    const isGuest = other?.kind === "human" && !other.player && !other.unnamed;
    const opponentTag = other?.bot ? "bot" : isGuest ? "guest" : undefined;
    const isPlayers = Boolean(state.players[seats[0]]?.player);
    const awaitsRematch = state.offers.some((offer) => offer.what === "rematch" && seats.includes(offer.seat));
    const savedSeat = { room, token, seats, playedAt, title, opponent, opponentTag, isPlayers };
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
   * Deletes a room's token for good, with its summary and the actions that were pending there.
   * @param {string} room
   */
  forget(room) {
    const savedSeat = this.#store.get(`seat:${room}`);
    if (savedSeat && isTaken(savedSeat)) this.#backup.forget(room);
    this.#tab.set(`seat:${room}`, undefined);
    for (const start of [`seat:${room}`, `summary:${room}`, `pending:${room}:`]) this.#store.clear(start);
  }

  /**
   * Stores a seat under its room's key. A guest's seat that is new goes into the backup, and one that a player has
   * adopted is no longer kept as a guest's.
   * @param {SavedSeat} savedSeat
   */
  #put(savedSeat) {
    const { room, token, seats, isPlayers } = savedSeat;
    /** @type {SavedSeat | undefined} */
    const before = this.#store.get(`seat:${room}`);
    const isSame = before && isTaken(before) && String(before.seats) === String(seats);
    if (isPlayers && isSame) this.forget(room);
    this.#tab.set(`seat:${room}`, isPlayers ? savedSeat : undefined);
    if (isPlayers) return;
    this.#store.set(`seat:${room}`, savedSeat);
    if (isTaken(savedSeat) && !(isSame && before.token === token)) this.#backup.keep([savedSeat]);
  }
}

/**
 * Whether a seat is in a game or an invitation, as opposed to an unanswered request or a search that found nobody.
 * @param {SavedSeat} savedSeat
 * @returns {boolean}
 */
export function isTaken({ entry, isSearch }) {
  return !entry && !isSearch;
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
  if (result)
    return result.winner === null || seats.length !== 1 ? "over" : seats[0] === result.winner ? "won" : "lost";
  if (status === "waiting") return "waiting";
  return mover !== null && seats.includes(mover) ? "yours" : "theirs";
}
