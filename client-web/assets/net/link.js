/** @file A WebSocket that mends itself. It knows how to stay connected, and nothing of rooms. */

/** @import { ClientMessage, ServerMessage } from "protocol" */

/**
 * What a link tells its owner.
 * @typedef {object} Listener
 * @property {() => void} opened A new socket is ready for its first message.
 * @property {(message: ServerMessage) => void} heard
 * @property {(failures: number) => void} lost The socket is gone, after so many failures in a row.
 */

/** One connection at a time, replaced whenever it closes or goes silent. */
export class Link {
  static #BEAT_MS = 10_000;
  static #PATIENCE_MS = 5_000;
  static #LONGEST_PAUSE_MS = 2_000;

  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** The wait before the next attempt, or for a sign of life. */
  #timer = 0;
  #address;
  #listener;

  /**
   * Connects, and checks the link whenever the device may have slept or changed network.
   * @param {string} address
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes the link for good.
   */
  constructor(address, listener, signal) {
    this.#address = address;
    this.#listener = listener;
    const check = () => (this.#socket ? this.#probe() : this.#connect());
    addEventListener("online", check, { signal });
    addEventListener("pageshow", (event) => event.persisted && check(), { signal });
    addEventListener("pagehide", () => this.#close(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#connect();
  }

  /**
   * Sends a message now or never, and expects to hear something soon after.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#after(Link.#PATIENCE_MS, () => this.drop());
  }

  /** Says that the server has taken this client in, so that the next break starts with the shortest pause. */
  settle() {
    this.#failures = 0;
  }

  /** Gives up on this socket, and tries again after a pause that doubles and is cut short at random. */
  drop() {
    this.#close();
    const pause = Math.min(100 * 2 ** this.#failures++, Link.#LONGEST_PAUSE_MS);
    this.#after(pause * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.lost(this.#failures);
  }

  /** Opens a socket. */
  #connect() {
    const socket = (this.#socket = new WebSocket(this.#address));
    this.#after(2 * Link.#PATIENCE_MS, () => this.drop());
    socket.onopen = () => this.#listener.opened();
    socket.onclose = () => this.drop();
    socket.onmessage = (event) => {
      this.#after(Link.#BEAT_MS, () => this.#probe());
      this.#listener.heard(JSON.parse(event.data));
    };
  }

  /** Asks for a sign of life. A page cannot see the server's own pings. */
  #probe() {
    this.send({ type: "ping" });
  }

  /** Closes the socket, and hears no more of it. */
  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * Replaces whatever the link was waiting for.
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }
}
