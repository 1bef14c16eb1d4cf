/** @file Saved games, out of the page and into it. */
import { readFileSync } from "node:fs";
import { expect, test } from "./harness/fixtures.js";

test("a game is downloaded, and goes on from the file", async ({ server, bo }) => {
  const ada = await server.host({ opponent: "local", record: "1. d4 a1" });
  await bo.page.goto(ada.link);
  await bo.press("Watch the game");
  const [download] = await Promise.all([bo.page.waitForEvent("download"), bo.get("link", "Download").click()]);
  await bo.page.goto("/");
  await bo.upload(download.suggestedFilename(), readFileSync(await download.path()));
  await bo.sees("a1");
  await bo.play("f6");
  expect(bo.room).not.toBe(ada.room);
});

test("one game is chosen from a file of several", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.upload("games.txt", '[Black "Ada"]\n\nf5 d6\n\n[Black "Bo"]\n\nf5 f6 e6 f4\n');
  await bo.get("listbox", "Games in the file").selectOption({ index: 1 });
  await bo.press("Open this game");
  await bo.sees("f4");
});
