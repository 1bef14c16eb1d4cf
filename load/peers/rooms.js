/** @file The work: seeded games, and rooms that play them as fast as they can and check every board they are sent. */

/** @import { Command } from "./process.js" */
import WebSocket from "ws";
import { Rules } from "./rules.js";

/** @typedef {{ square: number, board: string }} Move A square to play, and the board that must follow. */
/** @typedef {(move: Move) => void} SendMove Sends a move for one player. */

/**
 * How to start one kind of server and speak its protocol.
 * @typedef {object} Adapter
 * @property {string} name
 * @property {boolean} usesDisk
 * @property {(folder: string) => Command} command The server may keep its files in the folder.
 * @property {(port: number, room: Room) => Promise<SendMove[]>} seat Creates a room, and seats both its players.
 */

/**
 * Games of random legal moves, which are the same in every run.
 * @param {number} count
 * @returns {Move[][]}
 */
export function seededGames(count) {
  const rules = new Rules();
  let seed = 1;
  const randomSquare = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed >>> 26;
  };
  return Array.from({ length: count }, () => {
    const moves = [];
    let position = Rules.opening();
    while (!position.result) {
      const square = randomSquare();
      const next = rules.play(position, position.step % 2, square);
      if (!next) continue;
      position = next;
      moves.push({ square, board: position.board });
    }
    return moves;
  });
}

/**
 * Seats two players for each game, a few rooms at a time.
 * @param {Adapter} adapter
 * @param {number} port
 * @param {Move[][]} games
 * @returns {Promise<Room[]>}
 */
export async function seatRooms(adapter, port, games) {
  const AT_ONCE = 32;
  const rooms = games.map((game) => new Room(game));
  const queue = rooms.values();
  const worker = async () => {
    for (const room of queue) await room.seat(adapter, port);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return rooms;
}

/** Two players and their game. An adapter calls `connect` for each player, and then `received` for each update. */
export class Room {
  #game;
  /** @type {SendMove[]} */
  #senders = [];
  /** @type {WebSocket[]} */
  #sockets = [];
  /** @type {number[]} */
  #latencies = [];
  #sentAt = 0;
  /** How many moves each player has seen. */
  #seen = [0, 0];
  /** @type {(value?: unknown) => void} Completes the promise that `play` returned. */
  #finish = () => {};
  /** @type {(error: unknown) => void} Rejects `#failure`. */
  #fail = () => {};
  /** @type {Promise<never>} */
  #failure = new Promise((_, reject) => (this.#fail = reject));

  /**
   * Connects nobody yet.
   * @param {Move[]} game
   */
  constructor(game) {
    this.#game = game;
    // Leaving closes the sockets, and that failure has nobody waiting for it.
    this.#failure.catch(() => {});
  }

  /**
   * Has the adapter seat both players.
   * @param {Adapter} adapter
   * @param {number} port
   */
  async seat(adapter, port) {
    this.#senders = await this.unlessFailed(adapter.seat(port, this));
  }

  /**
   * Opens a player's socket, and completes with it once `onFrame` has called `seated`.
   * @param {string} url
   * @param {(frame: Buffer, socket: WebSocket, seated: () => void) => void} onFrame If it throws, the room fails.
   * @param {string} [greeting] The first message to send.
   * @returns {Promise<WebSocket>}
   */
  connect(url, onFrame, greeting) {
    const socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
    this.#sockets.push(socket);
    socket.on("error", this.#fail);
    socket.on("close", (code) => this.#fail(new Error(`the server closed a socket with code ${code}`)));
    if (greeting) socket.on("open", () => socket.send(greeting));
    return new Promise((resolve) => {
      const seated = () => resolve(socket);
      socket.on("message", (/** @type {Buffer} */ frame) => {
        try {
          onFrame(frame, socket, seated);
        } catch (error) {
          this.#fail(error);
        }
      });
    });
  }

  /**
   * Checks the board that reached a player, and has that player move if it was the opponent who made it.
   * @param {number} seat
   * @param {string} board
   */
  received(seat, board) {
    const ply = this.#seen[seat]++;
    const expected = this.#game[ply]?.board;
    if (board !== expected) throw new Error(`after move ${ply + 1} the board is ${board}, not ${expected}`);
    if (ply % 2 !== seat) {
      this.#latencies.push(performance.now() - this.#sentAt);
      if (ply + 1 < this.#game.length) this.#move(ply + 1);
    }
    if (this.#seen[0] + this.#seen[1] === 2 * this.#game.length) this.#finish();
  }

  /**
   * Plays until both players have seen the last board.
   * @param {number[]} latencies Each move's milliseconds are added to this.
   */
  async play(latencies) {
    this.#latencies = latencies;
    const finished = new Promise((resolve) => (this.#finish = resolve));
    this.#move(0);
    await this.unlessFailed(finished);
  }

  /**
   * Completes as `work` does, unless a socket of the room has closed or been sent something wrong before that.
   * @template T
   * @param {T | Promise<T>} work
   * @returns {Promise<T>}
   */
  unlessFailed(work) {
    return Promise.race([this.#failure, work]);
  }

  /** Drops both sockets. */
  leave() {
    for (const socket of this.#sockets) socket.terminate();
  }

  /**
   * Sends the game's move with this index, and notes the time.
   * @param {number} ply
   */
  #move(ply) {
    this.#sentAt = performance.now();
    this.#senders[ply % 2](this.#game[ply]);
  }
}
