/** @file Where the page may be served from: behind a proxy, and over plain http. */
import { expect, test } from "./harness/fixtures.js";

test("a game under a sub-path behind nginx", async ({ server, nginx, device, bo }) => {
  await server.start("--public-url", nginx.url);
  const ada = await device();
  const requests = [];
  for (const { page } of [ada, bo]) page.on("request", (request) => requests.push(request.url()));
  const link = await ada.invite(nginx.url);
  expect(link).toBe(`${nginx.url}/r/${ada.room}`);
  await bo.join(link);
  await ada.play("d4");
  await bo.page.reload();
  await bo.play("a1");
  await ada.sees("a1");
  expect(requests.filter((url) => !url.startsWith(nginx.url) && !url.startsWith("data:"))).toEqual([]);
});

test("without --public-url, the page behind nginx is refused and names the flag", async ({ nginx, bo, failures }) => {
  failures.push(/^WebSocket connection to .* 403/, /status of 403 .*\/api\/v1\/(ws|guest\/seats)$/);
  await bo.page.goto(nginx.url);
  await bo.press("Play the computer: Odd Clusters");
  await expect(bo.get("alert")).toContainText("--public-url");
});

test("plain http has no clipboard, share or randomUUID, and needs none", async ({ server, bo }) => {
  const link = await bo.invite(`http://games.test:${server.port}/`);
  const offered = () => [isSecureContext, "clipboard" in navigator, "share" in navigator, "randomUUID" in crypto];
  expect(await bo.page.evaluate(offered)).toEqual([false, false, false, false]);
  await expect(bo.get("button", "Share")).toHaveCount(0);
  await bo.press("Copy");
  await bo.says("Copied.");
  await server.bot({ type: "join", room: bo.room });
  await bo.play("d4");
  await bo.get("textbox", "Message").press("ControlOrMeta+V");
  await expect(bo.get("textbox", "Message")).toHaveValue(link);
});
