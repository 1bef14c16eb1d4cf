/** @file Being in one room: entering it, what the server last said of it, and going on to its rematch. */

/** @import { ChatLine, ClientMessage, Description, Event, Presence, Seat, ServerMessage, State } from "protocol" */
/** @import { Refusal, Square, Welcome } from "protocol" */
/** @import { Api, Failure } from "../net/api.js" */
/** @import { Outcome } from "./delivery.js" */
/** @import { Pending } from "./outbox.js" */
/** @import { Progress, SeatStore } from "./seats.js" */
/** @import { Store } from "./store.js" */
import { Connection } from "../net/connection.js";
import { Delivery } from "./delivery.js";
import { isSearch } from "./quick-terms.js";

/**
 * What listeners are told. The room's fields have already been updated.
 * @typedef {Outcome
 *   | { type: "entered" | "presence" }
 *   | { type: "disconnected", why?: string }
 *   | { type: "reconnected", before: State }
 *   | { type: "update", events: Event[], before: State }
 *   | { type: "hint", square: Square }
 *   | { type: "handoff", code: string }
 *   | { type: "failed", message: string, code?: string }} Change
 */

/** A client in a room. It changes nothing by itself: the state is always as the server sent it. */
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
  /** @type {ClientMessage["type"] | undefined} The request by which the client came into this room. */
  cameBy;
  /** When the state and the presence arrived. The times in them count from then. */
  arrived = { state: 0, presence: 0 };
  /** Whether the present socket has been welcomed. */
  isConnected = false;
  /** @type {Progress | undefined} How far the game had come, if the server has since gone back to a backup. */
  lostProgress;
  /** @type {Progress | undefined} How far the room was known to have come when the present socket opened. */
  #seen;
  /** Whether to go on to the rematch, once it exists and nothing is pending. */
  #wantsRematch = false;
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** @type {Connection | undefined} */
  #connection;
  /** @type {ClientMessage} The first message of every socket. */
  #entry = { type: "ping" };
  #api;
  #seatStore;
  #delivery;
  /** Aborted when the client leaves the present room, as it does for a rematch. */
  #roomLifetime = new AbortController();
  #connectionLifetime = new AbortController();

  /**
   * Starts unconnected: call `enter` next.
   * @param {{ api: Api, seats: SeatStore, store: Store }} app
   * @param {AbortSignal} signal Leaves the room.
   */
  constructor({ api, seats, store }, signal) {
    this.#api = api;
    this.#seatStore = seats;
    this.#delivery = new Delivery(store, {
      send: (message) => this.#connection?.send(message),
      reconnect: () => this.#connection?.reconnect(),
      report: (outcome) => this.#emit(outcome),
    });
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
   * Whether the server acknowledges actions, and takes `withdraw`, `start_clocks` and `set_name`.
   * @returns {boolean}
   */
  get hasDelivery() {
    return this.#delivery.isAcknowledged;
  }

  /**
   * Whether the player waits for a quick match to find an opponent.
   * @returns {boolean}
   */
  get isSearching() {
    return isSearch(this.cameBy) && this.state.players.includes(null);
  }

  /**
   * Whether the seat belongs to the player who is signed in, and not to a guest's token.
   * @returns {boolean}
   */
  get isPlayers() {
    return Boolean(this.state.players[this.seats[0]]?.player);
  }

  /**
   * The player's actions that the server has not answered, the oldest first.
   * @returns {Pending[]}
   */
  get pending() {
    return this.#delivery.outbox.pending;
  }

  /**
   * The legal move that the player has chosen in this position, until the server answers it.
   * @returns {Square | undefined}
   */
  get pendingMove() {
    const { step, options } = this.state;
    const squares = this.pending.flatMap(({ message }) =>
      message.type === "move" && message.step === step ? [message.square] : [],
    );
    return squares.find(([row, column]) => this.ownTurn !== undefined && options[row][column] !== ".");
  }

  /**
   * Connects. It tries until the server answers, so `entry` must be safe to repeat.
   * @param {ClientMessage} entry
   * @param {string} [key] The club's key, if the player has given one.
   */
  enter(entry, key) {
    this.#entry = entry;
    const listener = {
      opened: () => this.#sendEntry(key),
      received: (/** @type {ServerMessage} */ message) => {
        this.#receive(message);
        this.#followIfReady();
      },
      closed: () => this.#handleClose(),
      rejected: (/** @type {Failure} */ { message, code }) =>
        code === "not_allowed" ? this.#fail(message, true, code) : this.#emit({ type: "disconnected", why: message }),
    };
    this.#connection = new Connection(this.#api, listener, this.#connectionLifetime.signal);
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
   * Does something in the room. The action is pending until the server answers it.
   * @param {ClientMessage} message
   */
  act(message) {
    this.#delivery.act(message, this.state.seq);
  }

  /**
   * Asks for a hint or a handoff code.
   * @param {ClientMessage} message
   */
  ask(message) {
    this.#delivery.ask(message);
  }

  /** Goes on to the room's rematch, which the same token opens, as soon as this room's actions are answered. */
  followRematch() {
    this.#wantsRematch = true;
    this.#followIfReady();
  }

  /**
   * Sends a new socket's first message.
   * @param {string} [key] The club's key.
   */
  #sendEntry(key) {
    const entry = this.#entry;
    // This is read before the request is sent, since another tab may store a later state than the welcome's.
    if (this.id) this.#seen = this.state;
    else if (entry.type === "resume") this.#seen = this.#seatStore.get(entry.room)?.seen;
    if (key && (entry.type === "create" || isSearch(entry.type))) this.#connection?.send({ type: "key", key });
    this.#connection?.send(entry);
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
        return this.#update(message.events, message.state);
      case "done":
        return this.#delivery.handleDone(message.id, this.state.seq);
      case "presence":
        this.presence = message;
        this.arrived.presence = performance.now();
        return this.#emit({ type: "presence" });
      case "hint":
        this.#delivery.settleQuestion("hint");
        return message.step === this.state.step ? this.#emit({ type: "hint", square: message.square }) : undefined;
      case "handoff":
        this.#delivery.settleQuestion("handoff");
        return this.#emit({ type: "handoff", code: message.code });
      case "error":
        return this.isConnected ? this.#delivery.handleRefusal(message) : this.#refuseEntry(message);
    }
  }

  /**
   * Handles a welcome: to a new room, or to the same one after a reconnection. A room that was restored from a backup
   * counts as new, since nothing that the page knows of it still holds.
   * @param {Welcome} welcome
   */
  #welcome({ room, token, seats, state, description, chat, link, features, no_chat: hasNoChat }) {
    const before = this.state;
    const isOther = room !== this.id;
    const seen = this.#seen;
    const isRestored = seen && (state.seq < seen.seq || state.step < seen.step);
    this.#seen = undefined;
    if (isOther || isRestored) this.cameBy = this.#entry.type;
    this.#seatStore.finishRequest(this.#entry, false);
    this.#dropSaid();
    this.#entry = token ? { type: "resume", room, token } : { type: "watch", room };
    Object.assign(this, { id: room, seats, game: description, chat: chat ?? [], link: link ?? "", isConnected: true });
    this.hasNoChat = Boolean(hasNoChat);
    this.#delivery.isAcknowledged = Boolean(features?.includes("delivery"));
    this.#connection?.resetBackoff();
    this.#setState(state);
    if (isOther && token) this.#delivery.outbox.open(room, this.isPlayers);
    this.#dropSaid();
    if (isOther || isRestored) {
      this.#roomLifetime.abort();
      this.#roomLifetime = new AbortController();
      this.presence = undefined;
      this.lostProgress = isRestored ? seen : undefined;
      this.#wantsRematch = this.pending.some(({ message }) => "what" in message && message.what === "rematch");
      this.#emit({ type: "entered" });
    } else {
      this.#wantsRematch ||= Boolean(token && state.next_room && !before.next_room);
      this.#emit({ type: "reconnected", before });
    }
    this.#delivery.start(isRestored ? undefined : state.step);
  }

  /** Stops waiting for an answer to the player's lines that are in the room's chat. */
  #dropSaid() {
    this.#delivery.outbox.dropSaid(this.chat.filter(({ seat }) => this.seats.includes(seat)));
  }

  /**
   * Handles an update.
   * @param {Event[]} events
   * @param {State} state
   */
  #update(events, state) {
    const before = this.state;
    for (const event of events) {
      if (event.type === "chat") this.chat.push({ seq: state.seq, seat: event.seat, text: event.text });
    }
    if (state.step !== before.step) this.#delivery.settleQuestion("hint");
    this.#delivery.handleEvents(events, this.seats);
    this.chat = this.chat.slice(-Room.#KEPT_LINES);
    this.#setState(state);
    this.#emit({ type: "update", events, before });
  }

  /**
   * Handles an error in place of a welcome. A return to a room is tried again if the trouble will pass.
   * @param {Refusal} refusal
   */
  #refuseEntry({ code, message }) {
    const isReturn = Boolean(this.id) || this.#entry.type === "resume";
    const isLost = isReturn && ["unknown_room", "bad_token"].includes(code);
    const lost = "The server no longer has your game. It was deleted, or the server was restored from an older backup.";
    this.#api.noteRefusal(code);
    if (isReturn && ["unavailable", "rate_limited"].includes(code)) this.#connection?.reconnect();
    else this.#fail(isLost ? lost : message, code !== "unavailable", code);
  }

  /** Asks for the rematch's room, if that is wanted and no action here is still unanswered. */
  #followIfReady() {
    const entry = this.#entry;
    const room = this.state.next_room;
    if (!this.#wantsRematch || !room || !this.isConnected || this.pending.length > 0 || !("room" in entry)) return;
    this.#wantsRematch = false;
    this.#connection?.send({ ...entry, room });
  }

  /**
   * Adopts a new state, and records it in the saved seat.
   * @param {State} state
   */
  #setState(state) {
    this.state = state;
    this.arrived.state = performance.now();
    if (this.#entry.type !== "resume") return;
    const { id: room, seats, game } = this;
    const seen = { seq: state.seq, step: state.step, moves: state.moves };
    this.#seatStore.saveState(
      {
        room,
        token: this.#entry.token,
        seats,
        title: game.title,
        playedAt: Date.now(),
        seen,
        isSearch: this.isSearching,
      },
      state,
    );
  }

  /** Handles a socket that has closed, or failed to open. */
  #handleClose() {
    this.isConnected = false;
    this.#delivery.stop();
    this.#emit({ type: "disconnected" });
  }

  /**
   * Reports that the room cannot be entered, and closes the connection.
   * @param {string} message
   * @param {boolean} isRefused Whether the request certainly took no seat.
   * @param {string} [code] The server's.
   */
  #fail(message, isRefused, code) {
    this.#seatStore.finishRequest(this.#entry, isRefused);
    this.#emit({ type: "failed", message, code });
    this.#close();
  }

  /** Leaves the room: drops the listeners, and closes the connection. */
  #close() {
    this.#listeners = [];
    this.isConnected = false;
    this.#delivery.stop();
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
