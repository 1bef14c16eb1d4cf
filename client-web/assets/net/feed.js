/** @file What the server keeps up to date: the lobby, the player's games, and tournaments. */

/** @import { Refusal, ServerMessage, Topic } from "protocol" */
/** @import { Api } from "./api.js" */
import { Connection } from "./connection.js";

/**
 * The messages that a topic's subscriber gets.
 * @template {Topic} T
 * @typedef {Extract<ServerMessage, { type: T extends "lobby" ? "lobby" : T extends string ? "games"
 *   : T extends { tournament: string } ? "tournament" | "entrant" : "tournament_boards" }>} MessageOf
 */

/** The subscriptions, on a socket of their own that outlasts each page. It is open only while somebody listens. */
export class Feed {
  /** @type {Set<{ topic: Topic, listener: (message: any, refusal?: Refusal) => void }>} */
  #followers = new Set();
  /** @type {string[]} The topics that the present socket has asked for, as JSON. */
  #subscribed = [];
  /** @type {Map<string, ServerMessage>} The latest message of each type, while somebody listens for it. */
  #latest = new Map();
  /** @type {Connection | undefined} */
  #connection;
  #lifetime = new AbortController();
  #api;

  /**
   * Starts with no socket.
   * @param {Api} api
   */
  constructor(api) {
    this.#api = api;
  }

  /**
   * Calls a listener with each of a topic's messages. It gets none when the connection is lost, and then also the
   * server's refusal of some subscription, if that was the cause.
   * @template {Topic} T
   * @param {T} topic
   * @param {(message: MessageOf<T> | undefined, refusal?: Refusal) => void} listener
   * @param {AbortSignal} signal Ends this.
   */
  follow(topic, listener, signal) {
    const follower = { topic, listener };
    if (signal.aborted) return;
    this.#followers.add(follower);
    signal.addEventListener("abort", () => {
      this.#followers.delete(follower);
      this.#subscribe();
    });
    for (const message of this.#latest.values()) {
      if (isAbout(message, topic)) listener(/** @type {MessageOf<T>} */ (message));
    }
    if (this.#connection) this.#subscribe();
    else this.#connect();
  }

  /** Opens the connection. Each of its sockets subscribes afresh. */
  #connect() {
    const listener = {
      opened: () => {
        this.#subscribed = [];
        this.#subscribe();
      },
      received: (/** @type {ServerMessage} */ message) => this.#receive(message),
      closed: () => {
        this.#latest.clear();
        for (const { listener } of this.#followers) listener(undefined);
      },
      rejected: () => undefined,
    };
    this.#lifetime = new AbortController();
    this.#connection = new Connection(this.#api, listener, this.#lifetime.signal);
  }

  /** Brings the socket's subscriptions into line with the listeners, and closes it if none is left. */
  #subscribe() {
    const wanted = [...this.#followers].map(({ topic }) => topic);
    const topics = new Set(wanted.map((topic) => JSON.stringify(topic)));
    for (const [type, message] of this.#latest) {
      if (!wanted.some((topic) => isAbout(message, topic))) this.#latest.delete(type);
    }
    if (topics.has('"boards"')) topics.delete('"games"');
    if (topics.size === 0) {
      this.#lifetime.abort();
      this.#connection = undefined;
    }
    for (const topic of this.#subscribed) {
      if (!topics.has(topic)) this.#connection?.send({ type: "unsubscribe", from: JSON.parse(topic) });
    }
    for (const topic of topics) {
      if (!this.#subscribed.includes(topic)) this.#connection?.send({ type: "subscribe", to: JSON.parse(topic) });
    }
    this.#subscribed = [...topics];
    // The connection takes silence for a dead link, and `unsubscribe` has no answer.
    this.#connection?.send({ type: "ping" });
  }

  /**
   * Hands a message to its listeners. A subscription that was refused is tried again on a new socket.
   * @param {ServerMessage} message
   */
  #receive(message) {
    if (message.type === "error") {
      this.#api.noteRefusal(message.code);
      this.#connection?.reconnect();
      for (const { listener } of [...this.#followers]) listener(undefined, message);
      return;
    }
    const followers = [...this.#followers].filter(({ topic }) => isAbout(message, topic));
    if (followers.length === 0) return;
    this.#connection?.resetBackoff();
    this.#latest.set(message.type, message);
    for (const { listener } of followers) listener(message);
  }
}

/**
 * Whether a message belongs to a topic.
 * @param {ServerMessage} message
 * @param {Topic} topic
 * @returns {boolean}
 */
function isAbout(message, topic) {
  if (typeof topic === "string") return message.type === (topic === "boards" ? "games" : topic);
  if ("tournament_boards" in topic)
    return message.type === "tournament_boards" && message.tournament === topic.tournament_boards;
  if (message.type === "entrant") return message.tournament === topic.tournament;
  return message.type === "tournament" && message.id === topic.tournament;
}
