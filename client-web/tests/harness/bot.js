/** @file A client with no page, to play the other side. */
import { once } from "node:events";
import WebSocket from "ws";

/** One socket, the latest state that it has received, and all the events. */
export class Bot {
  events = [];
  #url;
  #session;
  #socket;

  /** Takes the server's address, and a player's session unless it is a guest. Call `enter` to connect. */
  constructor(url, session) {
    this.#session = session;
    this.#url = url;
  }

  /** Connects, and waits for the welcome. */
  async enter(entry) {
    const headers = this.#session ? { Authorization: `Bearer ${this.#session}` } : {};
    this.#socket = new WebSocket(`${this.#url.replace("http", "ws")}/api/v1/ws`, { headers });
    this.#socket.on("message", (text) => {
      const message = JSON.parse(text);
      if (message.type === "welcome") Object.assign(this, message, { link: `${this.#url}/r/${message.room}` });
      if (message.type === "update") this.state = message.state;
      if (message.type === "update") this.events.push(...message.events);
      if (message.type === "error") throw new Error(`The bot was refused: ${message.message}`);
    });
    await once(this.#socket, "open");
    await this.send(entry);
    return this;
  }

  /** Returns to the seat on a new socket. */
  resume() {
    return this.enter({ type: "resume", room: this.room, token: this.token });
  }

  /** Closes the socket. */
  async leave() {
    this.#socket.close();
    await once(this.#socket, "close");
  }

  /** Says a line of chat, and waits until the room has it. */
  async say(text) {
    const count = this.events.length;
    this.#socket.send(JSON.stringify({ type: "chat", text }));
    await this.until(() => this.events.slice(count).some((event) => event.text === text));
  }

  /** Sends a message, and waits for the next state. */
  async send(message) {
    const before = this.state;
    this.#socket.send(JSON.stringify(message));
    await this.until((state) => state !== before);
  }

  /** Waits for its turn, and plays a square such as `d4`. */
  async play(name) {
    await this.until((state) => this.seats.includes(state.to_move));
    const { rows, columns } = this.description;
    await this.send({ type: "move", step: this.state.step, square: [rows.indexOf(name[1]), columns.indexOf(name[0])] });
  }

  /** Waits for a state that passes a test. */
  async until(test) {
    while (!test(this.state)) await once(this.#socket, "message");
  }
}
