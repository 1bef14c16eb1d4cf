/** @file Odd Clusters in a Colyseus room: no patch timer and no schema, but one broadcast after each move. */

/** @import { Client } from "@colyseus/core" */
/** @import { AddressInfo } from "node:net" */
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Rules } from "../rules.js";
import { collectGarbageOnSignal } from "./collect.js";

/** One game, whose position is kept in memory. */
class OddClusters extends Room {
  static #RULES = new Rules();

  maxClients = 2;
  // Colyseus documents null as the way to stop the patch timer, but its types allow only a number.
  patchRate = /** @type {any} */ (null);
  position = Rules.opening();

  /** Answers each legal move with a broadcast of the new position. */
  onCreate() {
    this.onMessage("move", (client, { step, square }) => {
      const next = step === this.position.step && OddClusters.#RULES.play(this.position, client.userData.seat, square);
      if (!next) return client.send("error", "That move is not legal.");
      this.position = next;
      this.broadcast("update", next);
    });
  }

  /**
   * Gives a player the next seat, and the position.
   * @param {Client} client
   */
  onJoin(client) {
    client.userData = { seat: this.clients.length - 1 };
    client.send("welcome", this.position);
  }
}

/** Serves on a free port of loopback, and prints it. */
async function main() {
  collectGarbageOnSignal();
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define("odd-clusters", OddClusters);
  await server.listen(0, "127.0.0.1");
  const address = /** @type {AddressInfo} */ (transport.server?.address());
  console.log(`listening on http://127.0.0.1:${address.port}`);
}

await main();
