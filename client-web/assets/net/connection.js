/** @file A WebSocket that reconnects by itself. It knows how to stay connected, and nothing of rooms. */

/** @import { Envelope, ServerMessage } from "protocol" */
/** @import { Api, Failure } from "./api.js" */

/**
 * What a connection tells its owner.
 * @typedef {object} Listener
 * @property {() => void} opened A new socket is ready for its first message.
 * @property {(message: ServerMessage) => void} received
 * @property {() => void} closed The socket has closed, or none could be opened. Another attempt follows.
 * @property {(failure: Failure) => void} rejected The server answers, but refuses the handshake for this reason.
 */

/** One socket at a time, replaced whenever it closes or goes silent. */
export class Connection {
  static #PING_AFTER_MS = 10_000;
  static #TIMEOUT_MS = 5_000;
  static #LONGEST_PAUSE_MS = 2_000;
  static #SESSION_ENDED = 4001;

  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #failedHandshakes = 0;
  /** The one timer: until the next attempt to connect, the next ping, or the timeout for an answer. */
  #timer = 0;
  /** Aborts the request that asks whether the server answers. */
  #probe = new AbortController();
  #api;
  #listener;

  /**
   * Connects, and checks the connection whenever the device may have slept or changed network.
   * @param {Api} api
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes the connection for good.
   */
  constructor(api, listener, signal) {
    this.#api = api;
    this.#listener = listener;
    const check = () => (this.#socket ? this.#ping() : this.#connect());
    addEventListener("online", check, { signal });
    addEventListener(
      "pageshow",
      (event) => {
        if (event.persisted) check();
      },
      { signal },
    );
    addEventListener("pagehide", () => this.#close(), { signal });
    document.addEventListener(
      "visibilitychange",
      () => {
        if (!document.hidden) check();
      },
      { signal },
    );
    signal.addEventListener("abort", () => this.#close());
    this.#connect();
  }

  /**
   * Sends a message if the socket is open, and otherwise discards it. If nothing arrives soon after, it reconnects.
   * @param {Envelope} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#setTimer(Connection.#TIMEOUT_MS, () => this.reconnect());
  }

  /** Makes the next reconnection start with the shortest pause. Call it once the server has welcomed this client. */
  resetBackoff() {
    this.#failures = 0;
  }

  /** Closes this socket, and opens another after a pause that doubles with each failure, with random jitter. */
  reconnect() {
    this.#close();
    const pause = Math.min(100 * 2 ** this.#failures++, Connection.#LONGEST_PAUSE_MS);
    this.#setTimer(pause * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.closed();
  }

  /**
   * Opens a socket, once the server has answered a plain request. Firefox delays each handshake that follows a failed
   * one, by up to a minute, so none is tried during an outage.
   */
  async #connect() {
    this.#close();
    this.#probe = new AbortController();
    const { signal } = this.#probe;
    this.#setTimer(Connection.#TIMEOUT_MS, () => this.reconnect());
    const isUp = await this.#api.isUp(signal);
    if (signal.aborted) return;
    if (isUp) this.#openSocket();
    else this.reconnect();
  }

  /** Opens a socket. If its handshake fails twice in a row, the server is asked why. */
  #openSocket() {
    const socket = new WebSocket(this.#api.socket);
    this.#socket = socket;
    this.#setTimer(2 * Connection.#TIMEOUT_MS, () => this.reconnect());
    socket.onopen = () => {
      this.#failedHandshakes = 0;
      socket.onclose = ({ code }) => {
        this.reconnect();
        if (code === Connection.#SESSION_ENDED) this.#api.dispatchEvent(new Event("session-ended"));
      };
      this.#listener.opened();
    };
    socket.onclose = async () => {
      this.reconnect();
      const failure = ++this.#failedHandshakes === 2 && (await this.#api.rejection());
      if (failure) this.#listener.rejected(failure);
    };
    socket.onmessage = (event) => {
      this.#setTimer(Connection.#PING_AFTER_MS, () => this.#ping());
      this.#listener.received(JSON.parse(event.data));
    };
  }

  /** Sends a ping, to find out whether the socket still works. A page cannot see the server's own pings. */
  #ping() {
    this.send({ type: "ping" });
  }

  /** Closes the socket, and ignores its further events and any probe's answer. */
  #close() {
    this.#probe.abort();
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * Sets the connection's one timer, which cancels the previous one.
   * @param {number} ms
   * @param {() => void} then
   */
  #setTimer(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
