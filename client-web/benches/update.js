/** @file Measures what one move costs the page, early in a game and very late. */
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/harness/chromium.js";
import { Server } from "../tests/harness/server.js";
import { Tab } from "../tests/harness/tab.js";

/** In the page: times the handling of each move's message, with the styles and the layout that it calls for. */
function instrument() {
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  const timed = (handle) => (event) => {
    const start = performance.now();
    handle(event);
    document.body.getBoundingClientRect();
    if (event.data.includes('"placed"')) performance.measure("move", { start });
  };
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    /** Wraps the page's listener. */
    set(handle) {
      set.call(this, handle && timed(handle));
    },
  });
}

/** The sorted times of one move of Odd Clusters, which is played and taken back many times before a watcher. */
async function measure(server, browser, move) {
  const CYCLE = ["a1", "h8", "b1", "g8"];
  const WARM_UP = 20;
  const SAMPLES = 100;
  const record = Array.from({ length: move - 1 }, (_, index) => CYCLE[index % CYCLE.length]).join(" ");
  const ada = await server.host({ opponent: "local", record });
  const tab = new Tab(await browser.newPage());
  await tab.page.addInitScript(instrument);
  await tab.page.goto(ada.link);
  await tab.press("Watch the game");
  await tab.shows("button", new RegExp(`^${move - 1}\\. `));
  const drawn = (isPlayed) =>
    tab.page.waitForFunction((it) => Boolean(document.querySelector("[aria-label^='d4, empty']")) !== it, isPlayed);
  for (let sample = 0; sample < WARM_UP + SAMPLES; sample++) {
    await ada.play("d4");
    await drawn(true);
    await ada.send({ type: "offer", what: "takeback" });
    await drawn(false);
  }
  const times = await tab.page.evaluate(() => performance.getEntriesByName("move").map((entry) => entry.duration));
  await tab.page.close();
  return times.slice(WARM_UP).sort((a, b) => a - b);
}

const server = new Server();
const browser = await chromium.launch(launchOptions());
try {
  await server.start();
  for (const move of [5, 101, 5000, 5001]) {
    const times = await measure(server, browser, move);
    const [median, slow] = [0.5, 0.9].map((share) => times[Math.floor(share * times.length)].toFixed(1));
    console.log(`move ${move}: median ${median} ms, 90th percentile ${slow} ms`);
  }
} finally {
  await browser.close();
  await server.stop();
}
