/** @file A club's key, its chat switched off and its highest level are each explained. */
import { expect, test } from "./harness/fixtures.js";

test("the key is asked for once, and an invitation needs none", async ({ server, bo, device }) => {
  await server.start("--key", "open sesame", "--no-chat");
  await bo.page.goto("/");
  await bo.press("Quick match: Odd Clusters");
  for (const [explanation, key] of [
    ["needs its key", "open barley"],
    ["not this server's key", "open sesame"],
  ]) {
    await expect(bo.get("alert")).toContainText(explanation);
    await bo.page.getByLabel("Key").fill(key);
    await bo.press("Start the game");
  }
  await bo.page.waitForURL(/\/r\//);
  const guest = await device();
  await guest.page.goto(bo.page.url());
  await guest.press("Take the seat");
  await guest.says("Chat is switched off on this server.");
  await expect(guest.page.getByLabel("Message")).toHaveCount(0);

  await bo.page.goto("/");
  await bo.press("Play the computer: Odd Clusters");
  await bo.get("grid").waitFor();
});

test("a level that is too high names the highest", async ({ server, bo }) => {
  await server.start("--max-level", "medium");
  await bo.page.goto("/");
  await bo.press("New game…");
  await bo.page.getByLabel("Level").selectOption("expert");
  await bo.press("Start the game");
  await expect(bo.get("alert")).toContainText("highest level is medium");
});
