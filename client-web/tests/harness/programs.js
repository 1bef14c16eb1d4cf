/** @file Finds, starts and stops the programs that the tests run. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of the first of these programs that is installed. */
export function installed(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not installed. Install it, or put it on the PATH.`);
  return path;
}

/** A temporary folder's `path`, with a function to `remove` it. */
export function tempFolder() {
  const path = mkdtempSync(join(tmpdir(), "oddclusters-"));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

/** A port that nothing uses, for a program that cannot pick its own. */
export async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Starts the built command, with its data and its settings in a folder and none from the user's environment. */
export function oddclusters(folder, args) {
  const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
  const env = { HOME: folder, ODDCLUSTERS_DATA_DIR: folder, ODDCLUSTERS_RATE_LIMITS: "off" };
  return new Program(process.env.ODDCLUSTERS_BIN ?? join(target, "debug", "oddclusters"), args, env);
}

/** A child process, whose output is read as it comes. */
export class Program {
  #unread = "";
  #isRunning = true;
  #child;
  #closed;

  /** Starts the program, with only the given environment. */
  constructor(path, args, env = {}) {
    this.#child = spawn(path, args, { env });
    this.#closed = once(this.#child, "close").then(() => (this.#isRunning = false));
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.#unread += text;
        this.#child.emit("output");
      });
    }
  }

  /** Waits for a pattern in what it prints after the last match. */
  async expect(pattern) {
    for (;;) {
      const match = pattern.exec(this.#unread);
      if (match) {
        this.#unread = this.#unread.slice(match.index + match[0].length);
        return match;
      }
      if (!this.#isRunning) throw new Error(`The program ended without ${pattern}:\n${this.#unread}`);
      await Promise.race([once(this.#child, "output"), this.#closed]);
    }
  }

  /** Types a line. */
  type(line) {
    this.#child.stdin.write(`${line}\n`);
  }

  /** Signals the program, and waits until it has exited. */
  async stop(signal = "SIGTERM") {
    this.#child.kill(signal);
    await this.#closed;
  }
}
