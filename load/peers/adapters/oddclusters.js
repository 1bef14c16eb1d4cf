/** @file Speaks to `oddclusters serve`, as docs/protocol.md describes. */

/** @import { Command } from "../process.js" */
/** @import { Room, SendMove } from "../rooms.js" */
import { Rules } from "../rules.js";

/** The adapter for this project's own server. */
export class OddClusters {
  name = "oddclusters";
  usesDisk = true;
  #binary;

  /**
   * Starts nothing yet.
   * @param {string} binary The path of a built `oddclusters`.
   */
  constructor(binary) {
    this.#binary = binary;
  }

  /**
   * How to start the server, on a new database and with no rate limits.
   * @param {string} folder
   * @returns {Command}
   */
  command(folder) {
    return {
      file: this.#binary,
      args: ["serve", "--listen", "127.0.0.1:0", "--database", `${folder}/rooms.db`],
      env: { ODDCLUSTERS_RATE_LIMITS: "off", ODDCLUSTERS_DATA_DIR: folder },
    };
  }

  /**
   * Creates a room, and seats both players.
   * @param {number} port
   * @param {Room} room
   * @returns {Promise<SendMove[]>}
   */
  async seat(port, room) {
    // The latest that either player has seen. A step never falls, but it may rise by more than one.
    let step = 0;
    let id = "";
    const isPlacement = (/** @type {{ type: string }} */ event) => event.type === "placed";
    const enter = (/** @type {number} */ seat, /** @type {object} */ request) =>
      room.connect(
        `ws://127.0.0.1:${port}/api/v1/ws`,
        (frame, _socket, seated) => {
          const message = JSON.parse(frame.toString());
          if (message.type === "error") throw new Error(`${message.code}: ${message.message}`);
          if (message.type !== "welcome" && message.type !== "update") return;
          step = Math.max(step, message.state.step);
          if (message.type === "welcome") {
            id = message.room;
            seated();
          } else if (message.events.some(isPlacement)) room.received(seat, message.state.board.join(""));
        },
        JSON.stringify(request),
      );

    const create = { type: "create", game: "odd-clusters", opponent: "human", first: "me", turns: Rules.TURNS };
    const first = await enter(0, create);
    const second = await enter(1, { type: "join", room: id });
    return [first, second].map((socket) => ({ square }) => {
      socket.send(`{"type":"move","step":${step},"square":[${square >> 3},${square & 7}]}`);
    });
  }
}
