/** @file Each thing that goes wrong gets a plain explanation, and a way on. */
import { expect, outage, test } from "./harness/fixtures.js";

test("an unknown room", async ({ bo, failures }) => {
  failures.push(/status of 404 .*\/api\/v1\/rooms\//);
  for (const id of ["0000-0000", "nonsense!!!"]) {
    await bo.page.goto(`/r/${id}`);
    await expect(bo.get("alert")).toContainText(/room/i);
  }
  await bo.get("link", "Go to the home page").click();
  await bo.shows("button", "Play the computer: Odd Clusters");
});

test("a bad file", async ({ bo, failures }) => {
  failures.push(/status of (400|413) .*\/api\/v1\/records$/, /ERR_CONNECTION_\w+ .*\/api\/v1\/records$/);
  await bo.page.goto("/");
  for (const [contents, explanation] of [
    ["Dear Ada, how are you?", "not a saved game"],
    ['[Game "odd-clusters"]\n\n1. d4 d4', "move 2: d4 is taken"],
    [Buffer.alloc(3 << 20, "x"), /over 2 MiB|too large/],
  ]) {
    await bo.upload("letter.txt", contents);
    await expect(bo.get("alert")).toContainText(explanation);
    await bo.press("Close");
  }
});

test("an unreachable server is named, and the page goes on by itself when it is back", async ({
  server,
  bo,
  failures,
}) => {
  failures.push(...outage());
  await bo.page.goto("/");
  await bo.says("Nobody is waiting");
  await server.kill();
  await bo.press("Play the computer: Odd Clusters");
  await expect(bo.get("alert")).toContainText("The server does not answer");
  await server.start();
  await bo.play("d4");
});
