/** @file Saved games, out of the page and into it. */
import { readFileSync } from "node:fs";
import { expect, test } from "./harness/fixtures.js";

test("a game is downloaded, and goes on from the file", async ({ server, bo }) => {
  const ada = await server.host({ opponent: "local", record: "1. d4 a1" });
  await bo.page.goto(ada.link);
  await bo.press("Watch the game");
  const [download] = await Promise.all([bo.page.waitForEvent("download"), bo.get("link", "Download").click()]);
  await bo.continueGame(readFileSync(await download.path()));
  await bo.sees("a1");
  await bo.play("f6");
  expect(bo.room).not.toBe(ada.room);
});
