/** @file Speaks to the relay. It knows no rules, so a move is the board that follows, and both players check the echo. */

/** @import { Command } from "../process.js" */
/** @import { Room, SendMove } from "../rooms.js" */

/** The adapter for the crate in `relay/`. */
export class Relay {
  name = "relay";
  usesDisk = false;
  #roomsOpened = 0;
  #binary;

  /**
   * Starts nothing yet.
   * @param {string} binary The path of the built relay.
   */
  constructor(binary) {
    this.#binary = binary;
  }

  /**
   * How to start the server.
   * @returns {Command}
   */
  command() {
    return { file: this.#binary, args: [] };
  }

  /**
   * Seats both players in a room whose number has not been used.
   * @param {number} port
   * @param {Room} room
   * @returns {Promise<SendMove[]>}
   */
  async seat(port, room) {
    const url = `ws://127.0.0.1:${port}/${this.#roomsOpened++}`;
    return [await this.#join(url, room, 0), await this.#join(url, room, 1)];
  }

  /**
   * Takes one seat.
   * @param {string} url
   * @param {Room} room
   * @param {number} seat
   * @returns {Promise<SendMove>}
   */
  async #join(url, room, seat) {
    const socket = await room.connect(url, (frame, _socket, seated) => {
      const text = frame.toString("latin1", 0, 64);
      if (text === "seated") seated();
      else room.received(seat, text);
    });
    return ({ board }) => socket.send(board);
  }
}
