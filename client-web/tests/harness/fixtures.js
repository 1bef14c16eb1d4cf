/** @file The tests' fixtures. Each test gets its own server and browsers, and fails on any error in a console. */
import { test as base, expect } from "@playwright/test";
import { Nginx } from "./nginx.js";
import { oddclusters, tempFolder } from "./programs.js";
import { FaultyProxy } from "./proxy.js";
import { Server } from "./server.js";
import { Tab } from "./tab.js";

export { expect };

/** The patterns of what a browser logs while its server is out of reach, for a test's `failures`. */
export function outage() {
  return [
    /^WebSocket connection to .* failed/,
    /net::ERR_(CONNECTION_\w+|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED) /,
    /status of 405 .*\/api\/v1\/ws$/,
  ];
}

export const test = base.extend({
  /** A running server. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  async server({}, use) {
    await provide(new Server(), use);
  },

  /** A proxy in front of the server, whose connections a test can break. Playwright has taken the name `proxy`. */
  async network({ server, failures }, use) {
    failures.push(...outage());
    await provide(new FaultyProxy(), use, server.port);
  },

  /** nginx in front of the server. */
  async nginx({ server }, use) {
    await provide(new Nginx(), use, server.port);
  },

  /** A function that starts the terminal client on the server, in plain mode. */
  async terminal({ server, command }, use) {
    await use((...args) => command(...args, "--server", server.url));
  },

  /** A function that runs `oddclusters` in plain mode with no server of the test's, always on the same data folder. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  async command({}, use) {
    const folder = tempFolder();
    const programs = [];
    await use((...args) => {
      programs.push(oddclusters(folder.path, [...args, "--plain"]));
      return programs.at(-1);
    });
    await Promise.all(programs.map((program) => program.stop("SIGKILL")));
    folder.remove();
  },

  /** Patterns for the network failures that a test causes, to which it adds. They match "message at address". */
  // eslint-disable-next-line no-empty-pattern -- As above.
  async failures({}, use) {
    await use([]);
  },

  /** Opens a browser with a profile of its own. Errors are counted before anything that it talks to is stopped. */
  async device({ browser, failures, server }, use) {
    const contexts = [];
    const errors = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().stack));
      context.on("console", (message) => {
        const text = `${message.text()} at ${message.location().url}`;
        if (message.type() === "error" && !failures.some((failure) => failure.test(text))) errors.push(text);
      });
      return new Tab(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors, "errors in the console").toEqual([]);
  },

  /** A browser from `device`, for the player called Bo. */
  async bo({ device }, use) {
    await use(await device());
  },
});

/** Starts a server or proxy, gives it to the test, and stops it afterwards. */
async function provide(thing, use, ...args) {
  try {
    await use(await thing.start(...args));
  } finally {
    await thing.stop();
  }
}
