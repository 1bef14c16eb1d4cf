/** @file A server as a child process: starting it, reading its cost from /proc, and stopping it. */

/** @import { Adapter } from "./rooms.js" */
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/**
 * How to start a server, which must print `listening on http://127.0.0.1:PORT`.
 * @typedef {object} Command
 * @property {string} file
 * @property {string[]} args
 * @property {Record<string, string>} [env]
 * @property {boolean} [collectsGarbage] Whether it answers SIGUSR2, as in `servers/collect.js`.
 */

/**
 * The command that runs a script in `servers/`.
 * @param {string} script
 * @returns {Command}
 */
export function nodeServer(script) {
  const args = [fileURLToPath(new URL(`servers/${script}`, import.meta.url))];
  return { file: process.execPath, args, env: { NODE_ENV: "production" }, collectsGarbage: true };
}

/** A running server with a temporary folder. Both go at `stop`, or else when this process exits. */
export class ServerProcess {
  /** Its port on 127.0.0.1, once `listening` has completed. */
  port = 0;
  #microsecondsPerTick = 1e6 / Number(execFileSync("getconf", ["CLK_TCK"]));
  #folder = mkdtempSync(join(tmpdir(), "oddclusters-peers-"));
  #kill = () => this.#child.kill("SIGKILL");
  #removeFolder = () => rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  #collectsGarbage;
  #spawnedAt;
  #child;
  #lines;
  /** @type {Promise<unknown>} Completes with the error, signal or status that ended it. */
  #ended;

  /**
   * Spawns the adapter's server. Call `listening` next.
   * @param {Adapter} adapter
   */
  constructor(adapter) {
    const { file, args, env, collectsGarbage } = adapter.command(this.#folder);
    this.#collectsGarbage = collectsGarbage;
    this.#spawnedAt = performance.now();
    this.#child = spawn(file, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });
    this.#lines = createInterface(this.#child.stdout);
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", resolve).on("exit", (status, signal) => resolve(signal ?? status));
    });
    process.on("exit", this.#kill).on("exit", this.#removeFolder);
  }

  /**
   * Waits until the server prints its port, and returns the milliseconds since it was spawned.
   * @returns {Promise<number>}
   */
  async listening() {
    const [, port] = await this.bounded("starting", this.#printed(/listening on http:\/\/127\.0\.0\.1:(\d+)/), 20);
    this.port = Number(port);
    return performance.now() - this.#spawnedAt;
  }

  /** Kills the server, waits for it to end, and removes its files. */
  async stop() {
    this.#kill();
    await this.#ended;
    this.#removeFolder();
    process.off("exit", this.#kill).off("exit", this.#removeFolder);
  }

  /**
   * Completes as `step` does, unless the server ends or the step takes too long.
   * @template T
   * @param {string} what The step's name, for the error.
   * @param {Promise<T>} step
   * @param {number} [seconds]
   * @returns {Promise<T>}
   */
  bounded(what, step, seconds = 120) {
    const timeout = sleep(seconds * 1000, null, { ref: false });
    return Promise.race([
      step,
      this.#ended.then((cause) => Promise.reject(new Error(`the server ended (${cause}) while ${what}`))),
      timeout.then(() => Promise.reject(new Error(`${what} took over ${seconds} s`))),
    ]);
  }

  /**
   * Resident memory, once the server has settled and, if it runs on Node, collected its garbage.
   * @returns {Promise<number>}
   */
  async residentKiB() {
    const SETTLE_MS = 250;
    if (this.#collectsGarbage) {
      const collected = this.#printed(/^collected$/);
      this.#child.kill("SIGUSR2");
      await this.bounded("collecting garbage", collected, 20);
    }
    await sleep(SETTLE_MS);
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))?.[1]);
  }

  /**
   * User and system time so far, over all threads.
   * @returns {number}
   */
  cpuMicroseconds() {
    const stat = readFileSync(`/proc/${this.#child.pid}/stat`, "utf8");
    // The fields are counted from the end of the program's name, which may hold spaces.
    const fields = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
    return (Number(fields[11]) + Number(fields[12])) * this.#microsecondsPerTick;
  }

  /**
   * Waits for the next line of the server's output that matches a pattern.
   * @param {RegExp} pattern
   * @returns {Promise<RegExpExecArray>}
   */
  #printed(pattern) {
    return new Promise((resolve) => {
      this.#lines.on("line", (line) => {
        const match = pattern.exec(line);
        if (match) resolve(match);
      });
    });
  }
}
