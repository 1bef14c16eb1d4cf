/** @file Odd Clusters on boardgame.io's own server: in-memory store, no undo, WebSocket transport only. */

/** @import { Game } from "boardgame.io" */
/** @import { AddressInfo } from "node:net" */
/** @import { Position } from "../rules.js" */
import { createRequire } from "node:module";
import { Rules } from "../rules.js";
import { collectGarbageOnSignal } from "./collect.js";

/**
 * The game, as boardgame.io wants it described.
 * @returns {Game<Position>}
 */
function game() {
  /** @type {typeof import("boardgame.io/dist/types/packages/core.js")} */
  const { INVALID_MOVE } = createRequire(import.meta.url)("boardgame.io/core");
  const rules = new Rules();
  return {
    name: "odd-clusters",
    disableUndo: true,
    setup: Rules.opening,
    turn: { minMoves: 1, maxMoves: 1 },
    // Returning a new state spares Immer the work of tracking changes to a draft.
    moves: { place: ({ G, playerID }, square) => rules.play(G, Number(playerID), square) ?? INVALID_MOVE },
    endIf: ({ G }) => G.result ?? undefined,
  };
}

/** Serves on a free port of loopback, and prints it. The package's entry points are folders, which need `require`. */
async function main() {
  /** @type {typeof import("boardgame.io/dist/types/packages/server.js")} */
  const { Server, SocketIO } = createRequire(import.meta.url)("boardgame.io/server");
  collectGarbageOnSignal();
  // The package's types ask for every option of socket.io, though all are optional.
  const socketOpts = /** @type {any} */ ({ transports: ["websocket"], serveClient: false });
  const server = Server({ games: [game()], origins: false, transport: new SocketIO({ socketOpts }) });
  // `port` goes to Node's `listen` as it is, which is the only way to name a host.
  const { appServer } = await server.run({ port: /** @type {any} */ ({ host: "127.0.0.1", port: 0 }) });
  const { port } = /** @type {AddressInfo} */ (appServer.address());
  console.log(`listening on http://127.0.0.1:${port}`);
}

await main();
