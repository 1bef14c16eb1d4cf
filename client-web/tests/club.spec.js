/** @file A club's key, its chat switched off and its highest level each show in the page. */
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
  await guest.says("online");
  await guest.omits("Chat");

  await bo.page.goto("/");
  await bo.press("Play the computer: Odd Clusters");
  await bo.get("grid").waitFor();
});

test("only the levels that the server allows are offered", async ({ server, bo }) => {
  await server.start("--max-level", "medium");
  await bo.page.goto("/");
  await expect(bo.get("combobox", "Level: Odd Clusters").getByRole("option")).toHaveText(["Random", "Easy", "Medium"]);
  await bo.press("New game…");
  await expect(bo.get("combobox", "Level").getByRole("option")).toHaveText(["Random", "Easy", "Medium"]);
});
