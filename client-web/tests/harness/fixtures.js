/** @file What a test may ask for. Each gets its own server and browsers, and fails on any error in a console. */
import { test as base, expect } from "@playwright/test";
import { Nginx } from "./nginx.js";
import { oddclusters, scratch } from "./programs.js";
import { Relay } from "./relay.js";
import { Server } from "./server.js";
import { Tab } from "./tab.js";

export { expect };

export const test = base.extend({
  /** A running server. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  async server({}, use) {
    await lend(new Server(), use);
  },

  /** A link to it that can fail. */
  async relay({ server }, use) {
    await lend(new Relay(), use, server.port);
  },

  /** nginx in front of it. */
  async nginx({ server }, use) {
    await lend(new Nginx(), use, server.port);
  },

  /** Starts the terminal client on it, in plain mode. */
  async terminal({ server }, use) {
    const [folder, programs] = [scratch(), []];
    await use((...args) => {
      programs.push(oddclusters(folder.path, [...args, "--plain", "--server", server.url]));
      return programs.at(-1);
    });
    await Promise.all(programs.map((program) => program.stop("SIGKILL")));
    folder.stop();
  },

  /** Patterns for the network failures that a test causes, to which it adds. They match "message at address". */
  // eslint-disable-next-line no-empty-pattern -- As above.
  async failures({}, use) {
    await use([]);
  },

  /** Opens a browser with a profile of its own. Errors are counted before anything that it talks to is stopped. */
  async device({ browser, failures, server }, use) {
    const [contexts, errors] = [[], []];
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

  /** One such browser. */
  async bo({ device }, use) {
    await use(await device());
  },
});

/** Starts something for the length of a test. */
async function lend(thing, use, ...args) {
  try {
    await use(await thing.start(...args));
  } finally {
    await thing.stop();
  }
}
