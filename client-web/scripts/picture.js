/** @file Remakes the README's picture of the browser, from a game that it plays. */
import { fileURLToPath } from "node:url";
import { chromium, expect } from "@playwright/test";
import { launchOptions } from "../tests/harness/chromium.js";
import { Server } from "../tests/harness/server.js";
import { Tab } from "../tests/harness/tab.js";

const server = new Server();
const browser = await chromium.launch(launchOptions());
try {
  await server.start();
  const bo = new Tab(await browser.newPage({ viewport: { width: 1280, height: 800 }, colorScheme: "dark" }));
  const moves = "a6 b2 e6 d2 c7 c2 f7 b4 g2 b3 g4 e4 g3 h6 h4".split(" ");
  const ada = await server.game(bo, { clock: { initial_ms: 300_000, increment_ms: 3000 }, turns: 32, moves });
  await ada.say("Oops. Good luck!");
  await bo.say("Thanks, you too.");
  await bo.omits("sending");
  await bo.get("textbox", "Message").blur();
  await bo.page.mouse.move(0, 0);
  await expect(bo.page.locator(".piece.clearing")).toHaveCount(0);
  await bo.page.screenshot({ path: fileURLToPath(new URL("../../docs/browser.png", import.meta.url)) });
} finally {
  await browser.close();
  await server.stop();
}
