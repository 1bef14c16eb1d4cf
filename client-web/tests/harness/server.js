/** @file A `serve` process that keeps its port and its database when it is started again. */
import { cpSync, rmSync } from "node:fs";
import { Bot } from "./bot.js";
import { oddclusters, tempFolder } from "./programs.js";

/** A server on loopback. */
export class Server {
  port = 0;
  #folder = tempFolder();
  #backup = tempFolder();
  #process;

  /** Starts or restarts the server, and waits until it accepts connections. */
  async start(...options) {
    await this.kill();
    this.#process = oddclusters(this.#folder.path, ["serve", "--listen", `127.0.0.1:${this.port}`, ...options]);
    [, this.url, this.port] = await this.#process.expect(/listening on (http:\S+:(\d+))\n/);
    return this;
  }

  /** Ends the process, by default with no warning. */
  async kill(signal = "SIGKILL") {
    await this.#process?.stop(signal);
  }

  /** Ends the server, and removes its files. */
  async stop() {
    await this.kill();
    this.#folder.remove();
    this.#backup.remove();
  }

  /** Copies the database's files, which must be at rest. */
  backUp() {
    cpSync(this.#folder.path, this.#backup.path, { recursive: true });
  }

  /** Kills the server, and starts it again on the files that `backUp` copied. */
  async restore() {
    await this.kill();
    rmSync(this.#folder.path, { recursive: true });
    cpSync(this.#backup.path, this.#folder.path, { recursive: true });
    await this.start();
  }

  /** Signs a player up, with the password that `Tab.signIn` types. Gives their session. */
  async signUp(name, options = {}) {
    const body = JSON.stringify({ name, password: `${name} has a password`, ...options });
    const headers = { "Content-Type": "application/json" };
    const answer = await (await fetch(`${this.url}/api/v1/players`, { method: "POST", headers, body })).json();
    if (!answer.session) throw new Error(`${name} was not signed up: ${answer.message}`);
    return answer.session;
  }

  /** A bot called Ada, or the player whose session is given, in a new room in which she moves first. */
  host(options = {}, session = undefined) {
    return this.bot({ type: "create", game: "odd-clusters", opponent: "human", name: "Ada", ...options }, session);
  }

  /** Seats a tab as Bo opposite Ada, and has them make `moves` in turn. Gives Ada. */
  async game(bo, { moves = [], address = this.url, guest = "Bo", ...options } = {}) {
    const ada = await this.host(options);
    await bo.join(`${address}/r/${ada.room}`, guest);
    for (const [index, square] of moves.entries()) await (index % 2 ? bo : ada).play(square);
    if (moves.length > 0) await bo.sees(moves.at(-1));
    return ada;
  }

  /** A bot that has sent this first message, and received its welcome. */
  bot(entry, session) {
    return new Bot(this.url, session).enter(entry);
  }

  /** Deletes a room, as an operator would. */
  async delete(room) {
    await oddclusters(this.#folder.path, ["admin", "delete", room]).expect(/Deleted room/);
  }

  /** A room's state. */
  async state(room) {
    return (await fetch(`${this.url}/api/v1/rooms/${room}`)).json();
  }
}
