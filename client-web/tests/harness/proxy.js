/** @file A proxy in front of the server, which can close its WebSockets or delay what they carry. */
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP proxy on loopback. Plain requests pass unless it is unplugged. */
export class FaultyProxy {
  #listener = createServer((client) => this.#forward(client));
  #pairs = new Set();
  #isDown = false;
  #isUnplugged = false;
  #target;

  /** Listens on a free port, and passes connections on to another. */
  async start(target) {
    this.#target = target;
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.port = this.#listener.address().port;
    this.url = `http://127.0.0.1:${this.port}`;
    return this;
  }

  /** Closes every WebSocket, and each new one until `restore` is called. */
  cut() {
    this.#isDown = true;
    this.#sockets().forEach((pair) => pair.close());
  }

  /** Closes every connection, plain requests included, and each new one until `restore` is called. */
  unplug() {
    this.#isUnplugged = true;
    this.#pairs.forEach((pair) => pair.close());
  }

  /** Lets new connections through again. */
  restore() {
    this.#isDown = false;
    this.#isUnplugged = false;
  }

  /** Holds what the open WebSockets carry `up` to the server, or `down` from it, and closes nothing. */
  hold(...directions) {
    this.#sockets().forEach((pair) => directions.forEach((direction) => (pair.held[direction] ??= [])));
  }

  /** Completes when something is next held on its way in a direction. */
  nextHeld(direction) {
    return once(this.#listener, direction);
  }

  /** Delivers what was held in a direction, and holds no more of it. */
  release(direction) {
    for (const pair of this.#sockets()) {
      pair.held[direction]?.forEach((chunk) => pair[direction].write(chunk));
      delete pair.held[direction];
    }
  }

  /** Closes everything. */
  stop() {
    this.#listener.close();
    this.#pairs.forEach((pair) => pair.close());
  }

  /** The connections that are WebSockets. */
  #sockets() {
    return [...this.#pairs].filter((pair) => pair.isSocket);
  }

  /** Forwards one client's connection to the server, in both directions. */
  #forward(client) {
    const server = connect(this.#target, "127.0.0.1");
    const close = () => {
      [client, server].forEach((end) => end.destroySoon());
      this.#pairs.delete(pair);
    };
    const pair = { up: server, down: client, held: {}, isSocket: false, close };
    this.#pairs.add(pair);
    for (const [direction, source] of Object.entries({ up: client, down: server })) {
      source.setNoDelay().on("error", close).on("close", close);
      source.on("data", (chunk) => {
        pair.isSocket ||= /^GET \S*\/api\/v1\/ws /.test(chunk.toString("latin1"));
        if (this.#isUnplugged || (pair.isSocket && this.#isDown)) return close();
        if (!pair.held[direction]) return pair[direction].write(chunk);
        pair.held[direction].push(chunk);
        this.#listener.emit(direction);
      });
    }
  }
}
