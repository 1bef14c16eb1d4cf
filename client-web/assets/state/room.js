/** @file Being in one room: what the server last said, and the requests that it has yet to answer. */

/** @import { ChatLine, ClientMessage, Description, Event, Presence, Seat, ServerMessage, State } from "protocol" */
/** @import { Square, Welcome } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { SeatStore } from "./seats.js" */
import { Failure } from "../net/api.js";
import { Connection } from "../net/connection.js";

/**
 * What listeners are told. The room's fields have already been updated.
 * @typedef {{ type: "entered" | "disconnected" | "presence" }
 *   | { type: "reconnected", before: State }
 *   | { type: "update", events: Event[] }
 *   | { type: "hint", square: Square }
 *   | { type: "handoff", code: string }
 *   | { type: "refused" | "failed", message: string, code?: string }} Change
 */

/** A client in a room. It changes nothing by itself: every field is as the server sent it. */
export class Room {
  static #KEPT_LINES = 50;

  id = "";
  /** The room's public address, where the server has one. */
  link = "";
  /** @type {Seat[]} */
  seats = [];
  state = /** @type {State} */ ({});
  game = /** @type {Description} */ ({});
  /** @type {ChatLine[]} */
  chat = [];
  /** Whether the server has chat switched off. */
  hasNoChat = false;
  /** @type {Presence | undefined} */
  presence;
  /** When the state and the presence arrived. The times in them count from then. */
  arrived = { state: 0, presence: 0 };
  /** Since when the connection has been down, or 0. */
  disconnectedAt = 0;
  /** @type {{ message: ClientMessage, state: State }[]} Unanswered requests, each with the state at its sending. */
  #pending = [];
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** @type {Connection | undefined} */
  #connection;
  /** @type {ClientMessage} The first message of every socket. */
  #entry = { type: "ping" };
  #isWelcomed = false;
  #api;
  #seatStore;
  /** Aborted when the client leaves the present room, as it does for a rematch. */
  #roomLifetime = new AbortController();
  #connectionLifetime = new AbortController();

  /**
   * Starts unconnected: call `enter` next.
   * @param {Api} api
   * @param {SeatStore} seatStore
   * @param {AbortSignal} signal Leaves the room.
   */
  constructor(api, seatStore, signal) {
    this.#api = api;
    this.#seatStore = seatStore;
    signal.addEventListener("abort", () => this.#close());
  }

  /**
   * A signal that is aborted when the client leaves this room, for its rematch or for good.
   * @returns {AbortSignal}
   */
  get signal() {
    return this.#roomLifetime.signal;
  }

  /**
   * The seat to move, if this browser plays it.
   * @returns {Seat | undefined}
   */
  get ownTurn() {
    return this.seats.find((seat) => seat === this.state.to_move);
  }

  /**
   * Connects, and completes with the first welcome. `entry` must be safe to repeat.
   * @param {ClientMessage} entry
   * @param {string} [key] The club's key, if the player has given one.
   * @returns {Promise<void>}
   */
  enter(entry, key) {
    this.#entry = entry;
    const listener = {
      opened: () => {
        if (key && ["create", "quick"].includes(this.#entry.type)) this.#connection?.send({ type: "key", key });
        this.#connection?.send(this.#entry);
      },
      received: (/** @type {ServerMessage} */ message) => this.#receive(message),
      closed: (/** @type {number} */ failures) => this.#handleClose(failures),
    };
    this.#connection = new Connection(this.#api.socket, listener, this.#connectionLifetime.signal);
    return new Promise((resolve, reject) => {
      this.on((change) => {
        if (change.type === "entered") resolve();
        if (change.type === "failed") reject(new Failure(change.message, change.code));
      });
    });
  }

  /**
   * Calls a listener with every change, until the signal is aborted.
   * @param {(change: Change) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(listener, signal) {
    this.#listeners.push(listener);
    signal?.addEventListener("abort", () => (this.#listeners = this.#listeners.filter((it) => it !== listener)));
  }

  /**
   * Sends a request. After a reconnection it is sent again, if the room's state shows that it had no effect.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.disconnectedAt)
      return this.#emit({ type: "refused", message: "That must wait until the connection is back." });
    if (message.type === "move" && this.#pending.some((it) => it.message.type === "move")) return;
    this.#pending = [...this.#pending.filter((it) => it.message.type !== message.type), { message, state: this.state }];
    this.#connection?.send(message);
  }

  /** Goes on to the rematch that began while this client was away. The same token opens it. */
  followRematch() {
    const entry = this.#entry;
    const room = this.state.next_room;
    if (entry.type === "resume" && room) this.send({ ...entry, room });
  }

  /**
   * Handles one message from the server. A type that this version does not know is ignored.
   * @param {ServerMessage} message
   */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        return this.#welcome(message);
      case "update":
        for (const event of message.events) {
          if (event.type === "chat") this.chat.push({ seq: message.state.seq, seat: event.seat, text: event.text });
        }
        this.chat = this.chat.slice(-Room.#KEPT_LINES);
        this.#setState(message.state);
        return this.#emit({ type: "update", events: message.events });
      case "presence":
        this.presence = message;
        this.arrived.presence = performance.now();
        return this.#emit({ type: "presence" });
      case "hint":
        return message.step === this.state.step ? this.#emit({ type: "hint", square: message.square }) : undefined;
      case "handoff":
        return this.#emit({ type: "handoff", code: message.code });
      case "error":
        this.#pending = [];
        if (this.#isWelcomed) return this.#emit({ type: "refused", message: message.message });
        if (this.id && ["unavailable", "rate_limited"].includes(message.code)) return this.#connection?.reconnect();
        return this.#fail(message.message, message.code !== "unavailable", message.code);
    }
  }

  /**
   * Handles a welcome, either to a new room or to the same one after a reconnection.
   * @param {Welcome} welcome
   */
  #welcome({ room, token, seats, state, description, chat, link, no_chat: hasNoChat }) {
    const before = this.state;
    const isNew = room !== this.id;
    this.#seatStore.finishRequest(this.#entry, false);
    this.#entry = token ? { type: "resume", room, token } : { type: "watch", room };
    Object.assign(this, { id: room, seats, game: description, chat: chat ?? [], link: link ?? "", disconnectedAt: 0 });
    this.hasNoChat = Boolean(hasNoChat);
    this.#isWelcomed = true;
    this.#connection?.resetBackoff();
    if (isNew) {
      this.#roomLifetime.abort();
      this.#roomLifetime = new AbortController();
      this.#pending = [];
      this.presence = undefined;
    }
    this.#setState(state);
    if (isNew) return this.#emit({ type: "entered" });
    this.#emit({ type: "reconnected", before });
    if (token && state.next_room && !before.next_room) this.followRematch();
    else for (const { message } of this.#pending) this.#connection?.send(message);
  }

  /**
   * Adopts a new state, records it in the saved seat, and forgets the pending requests that it answers.
   * @param {State} state
   */
  #setState(state) {
    this.state = state;
    this.arrived.state = performance.now();
    this.#pending = this.#pending.filter((it) => !this.#isAnswered(it.message, it.state));
    if (this.#entry.type !== "resume") return;
    const { id: room, seats, game } = this;
    this.#seatStore.saveState(
      { room, token: this.#entry.token, seats, title: game.title, playedAt: Date.now() },
      state,
    );
  }

  /**
   * Whether a request no longer needs sending, because it took effect or the room has moved on.
   * @param {ClientMessage} message
   * @param {State} then The state when it was sent.
   * @returns {boolean}
   */
  #isAnswered(message, then) {
    if (message.type === "move") return this.state.step !== then.step || this.state.result !== null;
    if (message.type !== "chat") return this.state.seq !== then.seq;
    return this.chat.some((line) => line.seq > then.seq && this.seats.includes(line.seat));
  }

  /**
   * Handles a closed socket. Before the first welcome, a few failures in a row end in an error, not in more retries.
   * @param {number} failures
   */
  async #handleClose(failures) {
    const ASK_WHY_AFTER = 2;
    const GIVE_UP_AFTER = 6;
    this.#isWelcomed = false;
    if (this.id && !this.disconnectedAt) {
      this.disconnectedAt = performance.now();
      this.#emit({ type: "disconnected" });
    }
    const rejection = !this.id && failures === ASK_WHY_AFTER && (await this.#api.rejection());
    if (rejection) this.#fail(rejection, true);
    else if (!this.id && failures === GIVE_UP_AFTER) this.#fail(Failure.unreachable().message, false);
  }

  /**
   * Reports that the room cannot be entered, and closes the connection.
   * @param {string} message
   * @param {boolean} isRefused Whether the request certainly took no seat.
   * @param {string} [code] The server's, if it answered.
   */
  #fail(message, isRefused, code) {
    this.#seatStore.finishRequest(this.#entry, isRefused);
    this.#emit({ type: "failed", message, code });
    this.#close();
  }

  /** Leaves the room: drops the listeners, and closes the connection. */
  #close() {
    this.#listeners = [];
    this.#roomLifetime.abort();
    this.#connectionLifetime.abort();
  }

  /**
   * Calls every listener with a change.
   * @param {Change} change
   */
  #emit(change) {
    for (const listener of [...this.#listeners]) listener(change);
  }
}
