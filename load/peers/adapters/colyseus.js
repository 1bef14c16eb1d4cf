/** @file Speaks to Colyseus: matchmaking over HTTP, and then frames of one code byte and MessagePack. */

/** @import { Room, SendMove } from "../rooms.js" */
import { pack, unpackMultiple } from "@colyseus/msgpackr";
import { nodeServer } from "../process.js";
import { post } from "./http.js";

/** The adapter for `servers/colyseus.js`. */
export class Colyseus {
  static #JOIN_ROOM = 10;
  static #ROOM_DATA = 13;
  static #MOVE_PREFIX = Buffer.from([Colyseus.#ROOM_DATA, ...pack("move")]);

  name = "colyseus";
  usesDisk = false;

  /** How to start the server. */
  command() {
    return nodeServer("colyseus.js");
  }

  /**
   * Creates a room, and seats both players.
   * @param {number} port
   * @param {Room} room
   * @returns {Promise<SendMove[]>}
   */
  async seat(port, room) {
    const created = await post(port, "/matchmake/create/odd-clusters", {});
    const first = await this.#join(port, room, created, 0);
    const joined = await post(port, `/matchmake/joinById/${created.room.roomId}`, {});
    return [first, await this.#join(port, room, joined, 1)];
  }

  /**
   * Takes a reserved seat.
   * @param {number} port
   * @param {Room} room
   * @param {{ room: { processId: string, roomId: string }, sessionId: string }} reservation
   * @param {number} seat
   * @returns {Promise<SendMove>}
   */
  async #join(port, room, { room: { processId, roomId }, sessionId }, seat) {
    let step = 0;
    const url = `ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`;
    const socket = await room.connect(url, (frame, socket, seated) => {
      if (frame[0] === Colyseus.#JOIN_ROOM) return socket.send(Buffer.of(Colyseus.#JOIN_ROOM));
      if (frame[0] !== Colyseus.#ROOM_DATA) throw new Error(`unexpected frame ${frame}`);
      const [type, position] = unpackMultiple(frame.subarray(1));
      if (type === "error") throw new Error(position);
      step = position.step;
      if (type === "welcome") seated();
      else room.received(seat, position.board);
    });
    return ({ square }) => socket.send(Buffer.concat([Colyseus.#MOVE_PREFIX, pack({ step, square })]));
  }
}
