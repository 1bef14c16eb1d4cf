/** @file The lists that the server keeps up to date: the lobby, and the player's games. */

/** @import { GameList, Lobby, ServerMessage, Topic } from "protocol" */
/** @import { Api } from "./api.js" */
import { Connection } from "./connection.js";

/** @typedef {{ lobby: Lobby, games: GameList, boards: GameList }} Lists */

/** The subscriptions, on a socket of their own that outlasts each page. It is open only while somebody listens. */
export class Feed {
  /** @type {Set<{ topic: Topic, listener: (list: any) => void }>} */
  #followers = new Set();
  /** @type {Topic[]} What the present socket has asked for. */
  #subscribed = [];
  /** @type {Map<string, Lobby | GameList>} The latest list in each type of message. */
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
   * Calls a listener with a list and with each change to it, or with nothing when the connection is lost.
   * @template {Topic} T
   * @param {T} topic
   * @param {(list: Lists[T] | undefined) => void} listener
   * @param {AbortSignal} signal Ends this.
   */
  follow(topic, listener, signal) {
    const follower = { topic, listener };
    const latest = this.#latest.get(messageType(topic));
    if (signal.aborted) return;
    this.#followers.add(follower);
    signal.addEventListener("abort", () => {
      this.#followers.delete(follower);
      this.#subscribe();
    });
    if (latest) follower.listener(/** @type {Lists[T]} */ (latest));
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
    const topics = new Set([...this.#followers].map(({ topic }) => topic));
    if (!topics.has("lobby")) this.#latest.delete("lobby");
    if (topics.has("boards")) topics.delete("games");
    if (topics.size === 0) {
      this.#lifetime.abort();
      this.#latest.clear();
      this.#connection = undefined;
    }
    for (const from of this.#subscribed) if (!topics.has(from)) this.#connection?.send({ type: "unsubscribe", from });
    for (const to of topics) if (!this.#subscribed.includes(to)) this.#connection?.send({ type: "subscribe", to });
    this.#subscribed = [...topics];
    // The connection takes silence for a dead link, and `unsubscribe` has no answer.
    this.#connection?.send({ type: "ping" });
  }

  /**
   * Hands a list to its listeners. A subscription that was refused is tried again on a new socket.
   * @param {ServerMessage} message
   */
  #receive(message) {
    if (message.type === "error") {
      this.#api.noteRefusal(message.code);
      this.#connection?.reconnect();
    } else if (message.type === "lobby" || message.type === "games") {
      const followers = [...this.#followers].filter(({ topic }) => messageType(topic) === message.type);
      this.#connection?.resetBackoff();
      if (followers.length > 0) this.#latest.set(message.type, message);
      for (const { listener } of followers) listener(message);
    }
  }
}

/**
 * The type of the messages that carry a topic's list.
 * @param {Topic} topic
 * @returns {string}
 */
function messageType(topic) {
  return topic === "boards" ? "games" : topic;
}
