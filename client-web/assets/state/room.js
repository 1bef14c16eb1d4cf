/** @file Being in one room: what the server last said, and the requests that it has yet to answer. */

/** @import { ChatLine, ClientMessage, Description, Event, Presence, Seat, ServerMessage, State } from "protocol" */
/** @import { Square, Welcome } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Seats } from "./seats.js" */
import { Failure } from "../net/api.js";
import { Link } from "../net/link.js";

/**
 * Something to show. The room's fields already include it.
 * @typedef {{ type: "update", events: Event[] } | { type: "back", before: State } | { type: "handoff", code: string }
 *   | { type: "hint", square: Square }
 *   | { type: "refused" | "failed", message: string, code?: string } | { type: "presence" | "lost" | "moved" }} News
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
  /** When the state and the presence came, which is when their times were right. */
  arrived = { state: 0, presence: 0 };
  /** Since when the connection has been down, or 0. */
  lostAt = 0;
  /** @type {{ message: ClientMessage, state: State }[]} What is in flight, and the state that each answers. */
  #pending = [];
  /** @type {((news: News) => void)[]} */
  #listeners = [];
  /** @type {Link | undefined} */
  #link;
  /** @type {ClientMessage} The first message of every socket. */
  #entry = { type: "ping" };
  #isInside = false;
  #api;
  #book;
  /** Ends what belongs to the present room, when a rematch begins. */
  #visit = new AbortController();
  #closing = new AbortController();

  /**
   * Is in no room yet.
   * @param {Api} api
   * @param {Seats} book
   * @param {AbortSignal} signal Leaves the room.
   */
  constructor(api, book, signal) {
    this.#api = api;
    this.#book = book;
    signal.addEventListener("abort", () => this.#close());
  }

  /**
   * Ends when the client leaves this room, for its rematch or for good.
   * @returns {AbortSignal}
   */
  get signal() {
    return this.#visit.signal;
  }

  /**
   * The seat to move, if it is played from here.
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
        if (key && ["create", "quick"].includes(this.#entry.type)) this.#link?.send({ type: "key", key });
        this.#link?.send(this.#entry);
      },
      heard: (/** @type {ServerMessage} */ message) => this.#hear(message),
      lost: (/** @type {number} */ failures) => this.#lose(failures),
    };
    this.#link = new Link(this.#api.socket, listener, this.#closing.signal);
    return new Promise((resolve, reject) => {
      this.on((news) => {
        if (news.type === "moved") resolve();
        if (news.type === "failed") reject(new Failure(news.message, news.code));
      });
    });
  }

  /**
   * Calls a listener with all news, until a signal if one is given.
   * @param {(news: News) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(listener, signal) {
    this.#listeners.push(listener);
    signal?.addEventListener("abort", () => (this.#listeners = this.#listeners.filter((it) => it !== listener)));
  }

  /**
   * Sends a request. If the link swallows it, it is sent again, provided that it has visibly not happened.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.lostAt) return this.#tell({ type: "refused", message: "That must wait until the connection is back." });
    if (message.type === "move" && this.#pending.some((it) => it.message.type === "move")) return;
    this.#pending = [...this.#pending.filter((it) => it.message.type !== message.type), { message, state: this.state }];
    this.#link?.send(message);
  }

  /** Goes on to the rematch that began while this client was away. The same token opens it. */
  followRematch() {
    const [entry, room] = [this.#entry, this.state.next_room];
    if (entry.type === "resume" && room) this.send({ ...entry, room });
  }

  /**
   * Takes one message. Those of a later version are ignored.
   * @param {ServerMessage} message
   */
  #hear(message) {
    switch (message.type) {
      case "welcome":
        return this.#welcome(message);
      case "update":
        for (const event of message.events) {
          if (event.type === "chat") this.chat.push({ seq: message.state.seq, seat: event.seat, text: event.text });
        }
        this.chat = this.chat.slice(-Room.#KEPT_LINES);
        this.#take(message.state);
        return this.#tell({ type: "update", events: message.events });
      case "presence":
        [this.presence, this.arrived.presence] = [message, performance.now()];
        return this.#tell({ type: "presence" });
      case "hint":
        return message.step === this.state.step ? this.#tell({ type: "hint", square: message.square }) : undefined;
      case "handoff":
        return this.#tell({ type: "handoff", code: message.code });
      case "error":
        this.#pending = [];
        if (this.#isInside) return this.#tell({ type: "refused", message: message.message });
        if (this.id && ["unavailable", "rate_limited"].includes(message.code)) return this.#link?.drop();
        return this.#fail(message.message, message.code !== "unavailable", message.code);
    }
  }

  /**
   * Takes the welcome to a new room, or that which follows a break.
   * @param {Welcome} welcome
   */
  #welcome({ room, token, seats, state, description, chat, link, no_chat: hasNoChat }) {
    const [before, isNew] = [this.state, room !== this.id];
    this.#book.answered(this.#entry, false);
    this.#entry = token ? { type: "resume", room, token } : { type: "watch", room };
    Object.assign(this, { id: room, seats, game: description, chat: chat ?? [], link: link ?? "", lostAt: 0 });
    [this.hasNoChat, this.#isInside] = [Boolean(hasNoChat), true];
    this.#link?.settle();
    if (isNew) {
      this.#visit.abort();
      [this.#visit, this.#pending, this.presence] = [new AbortController(), [], undefined];
    }
    this.#take(state);
    if (isNew) return this.#tell({ type: "moved" });
    this.#tell({ type: "back", before });
    if (token && state.next_room && !before.next_room) this.followRematch();
    else this.#pending.forEach(({ message }) => this.#link?.send(message));
  }

  /**
   * Takes a state, notes it in the ticket, and lets go of the requests that it answers.
   * @param {State} state
   */
  #take(state) {
    [this.state, this.arrived.state] = [state, performance.now()];
    this.#pending = this.#pending.filter((it) => !this.#isAnswered(it.message, it.state));
    if (this.#entry.type !== "resume") return;
    const { id: room, seats, game } = this;
    this.#book.note({ room, token: this.#entry.token, seats, title: game.title, playedAt: Date.now() }, state);
  }

  /**
   * Whether a request is done, or has lost its point.
   * @param {ClientMessage} message
   * @param {State} then
   * @returns {boolean}
   */
  #isAnswered(message, then) {
    if (message.type === "move") return this.state.step !== then.step || this.state.result !== null;
    if (message.type !== "chat") return this.state.seq !== then.seq;
    return this.chat.some((line) => line.seq > then.seq && this.seats.includes(line.seat));
  }

  /**
   * Notes a break. Before the first welcome, a few failures in a row are reported rather than waited out.
   * @param {number} failures
   */
  async #lose(failures) {
    const [SUSPICIOUS, HOPELESS] = [2, 6];
    this.#isInside = false;
    if (this.id && !this.lostAt) {
      this.lostAt = performance.now();
      this.#tell({ type: "lost" });
    }
    const barrier = !this.id && failures === SUSPICIOUS && (await this.#api.barrier());
    if (barrier) this.#fail(barrier, true);
    else if (!this.id && failures === HOPELESS) this.#fail(Failure.unreachable().message, false);
  }

  /**
   * Gives up.
   * @param {string} message
   * @param {boolean} isRefused Whether the request certainly took no seat.
   * @param {string} [code] The server's, if it answered.
   */
  #fail(message, isRefused, code) {
    this.#book.answered(this.#entry, isRefused);
    this.#tell({ type: "failed", message, code });
    this.#close();
  }

  /** Leaves. */
  #close() {
    this.#listeners = [];
    this.#visit.abort();
    this.#closing.abort();
  }

  /**
   * Tells every listener.
   * @param {News} news
   */
  #tell(news) {
    for (const listener of [...this.#listeners]) listener(news);
  }
}
