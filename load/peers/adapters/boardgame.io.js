/** @file Speaks to boardgame.io: its lobby over HTTP, and then socket.io's packets as raw WebSocket frames. */

/** @import { Room, SendMove } from "../rooms.js" */
import { nodeServer } from "../process.js";
import { post } from "./http.js";

/** The adapter for `servers/boardgame.io.js`. */
export class BoardgameIo {
  name = "boardgame.io";
  usesDisk = false;

  /** How to start the server. */
  command() {
    return nodeServer("boardgame.io.js");
  }

  /**
   * Creates a match, and seats both players.
   * @param {number} port
   * @param {Room} room
   * @returns {Promise<SendMove[]>}
   */
  async seat(port, room) {
    const { matchID } = await post(port, "/games/odd-clusters/create", { numPlayers: 2 });
    return [await this.#join(port, room, matchID, 0), await this.#join(port, room, matchID, 1)];
  }

  /**
   * Takes one seat of a match.
   * @param {number} port
   * @param {Room} room
   * @param {string} matchID
   * @param {number} seat
   * @returns {Promise<SendMove>}
   */
  async #join(port, room, matchID, seat) {
    const OPEN = "0";
    const PING = "2";
    const PONG = "3";
    const CONNECT = "40/odd-clusters,";
    const EVENT = "42/odd-clusters,";
    const playerID = String(seat);
    const joined = await post(port, `/games/odd-clusters/${matchID}/join`, { playerID, playerName: playerID });
    const credentials = joined.playerCredentials;
    const sync = ["sync", matchID, playerID, credentials, 2];
    let stateID = 0;

    const url = `ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`;
    const socket = await room.connect(url, (frame, socket, seated) => {
      const packet = frame.toString();
      if (packet.startsWith(EVENT)) {
        const [event, , state] = JSON.parse(packet.slice(EVENT.length));
        if (event === "matchData") seated();
        if (event !== "update") return;
        stateID = state._stateID;
        room.received(seat, state.G.board);
      } else if (packet === PING) socket.send(PONG);
      else if (packet.startsWith(OPEN)) socket.send(CONNECT);
      else if (packet.startsWith(CONNECT)) socket.send(EVENT + JSON.stringify(sync));
      else throw new Error(`unexpected packet ${packet}`);
    });

    return ({ square }) => {
      const action = { type: "MAKE_MOVE", payload: { type: "place", args: [square], playerID, credentials } };
      socket.send(EVENT + JSON.stringify(["update", action, stateID, matchID, playerID]));
    };
  }
}
