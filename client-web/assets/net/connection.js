/** @file A WebSocket that reconnects by itself. It knows how to stay connected, and nothing of rooms. */

/** @import { ClientMessage, ServerMessage } from "protocol" */

/**
 * What a connection tells its owner.
 * @typedef {object} Listener
 * @property {() => void} opened A new socket is ready for its first message.
 * @property {(message: ServerMessage) => void} received
 * @property {(failures: number) => void} closed The socket has closed. `failures` counts such ends in a row.
 */

/** One socket at a time, replaced whenever it closes or goes silent. */
export class Connection {
  static #PING_AFTER_MS = 10_000;
  static #TIMEOUT_MS = 5_000;
  static #LONGEST_PAUSE_MS = 2_000;

  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** The one timer: until the next attempt to connect, the next ping, or the timeout for an answer. */
  #timer = 0;
  #address;
  #listener;

  /**
   * Connects, and checks the connection whenever the device may have slept or changed network.
   * @param {string} address
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes the connection for good.
   */
  constructor(address, listener, signal) {
    this.#address = address;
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
   * @param {ClientMessage} message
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
    this.#listener.closed(this.#failures);
  }

  /** Opens a socket. */
  #connect() {
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#setTimer(2 * Connection.#TIMEOUT_MS, () => this.reconnect());
    socket.onopen = () => this.#listener.opened();
    socket.onclose = () => this.reconnect();
    socket.onmessage = (event) => {
      this.#setTimer(Connection.#PING_AFTER_MS, () => this.#ping());
      this.#listener.received(JSON.parse(event.data));
    };
  }

  /** Sends a ping, to find out whether the socket still works. A page cannot see the server's own pings. */
  #ping() {
    this.send({ type: "ping" });
  }

  /** Closes the socket, and ignores its further events. */
  #close() {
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
