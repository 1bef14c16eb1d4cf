/** @file Signing up, in and out: on two devices, on a shared computer, and on a club's server. */
import { readFileSync } from "node:fs";
import { check } from "./harness/accessibility.js";
import { expect, test } from "./harness/fixtures.js";

/** Everything in a tab's local and session storage, as one text. */
function stored({ page }) {
  return page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
}

test("a guest signs up, adopts a game, and plays it on a second device", async ({ server, device, bo }) => {
  const ada = await server.game(bo, { moves: ["d4", "a1"] });
  await bo.get("link", "Sign in").click();
  await bo.get("link", "Create an account").click();
  await bo.get("textbox", "Name").fill("Bo");
  await bo.get("textbox", "Password").fill("Bo has a password");
  await bo.omits("not encrypted");
  await check(bo, "signing up");
  await bo.press("Create the account");
  await expect(bo.get("checkbox", /Ada guest/)).toBeChecked();
  await check(bo, "the offer to adopt");
  await bo.press("Add the ticked games");
  await bo.sees("a1");
  expect((await server.state(ada.room)).players[1].player).toBe("Bo");
  await expect(bo.get("group", "Ada")).toContainText("guest");
  expect(await bo.page.evaluate(() => document.cookie + JSON.stringify({ ...localStorage }))).not.toContain("token");

  const phone = await device();
  await phone.page.goto("/me/games");
  await phone.signIn("Bo");
  await phone.shows("link", /Ada guest.*Their turn/);
  await ada.play("f6");
  await phone.shows("link", /Ada guest.*Your turn/);
  await check(phone, "my games");
  await phone.page.goto(ada.link);
  await phone.play("h8");
  await bo.sees("h8");

  await phone.page.goto("/me/account");
  await phone.press(/^End the session: Chrome on /);
  await bo.says("You are signed out");
  await bo.omits("Your games");
});

test("signing out of a shared computer leaves nothing of the player, in any tab", async ({ server, network, bo }) => {
  await server.signUp("Bobbie");
  const ada = await server.host();
  await bo.page.goto(`${network.url}/r/${ada.room}`);
  await bo.signIn("Bobbie", { isShared: true });
  const cookies = await bo.page.context().cookies();
  expect(cookies.filter(({ httpOnly, expires }) => httpOnly && expires === -1)).toHaveLength(1);
  await bo.press("Take the seat");
  await ada.play("d4");
  await bo.legal("a1");
  network.hold("up");
  await bo.say("A secret");
  expect(await stored(bo)).toContain("A secret");

  const second = await bo.newTab(`${network.url}/me/games`);
  await second.press("Sign out");
  for (const tab of [bo, second]) {
    await tab.says("You are signed out");
    expect(await stored(tab)).not.toMatch(new RegExp(`Bobbie|secret|${ada.room}`));
  }
  await bo.page.goto(`${network.url}/r/${ada.room}`);
  await bo.says("Both seats are taken");
  await bo.signIn("Bobbie");
  await bo.play("a1");
});

test("the account's page changes the password, gives the games, and deletes", async ({ server, bo, failures }) => {
  failures.push(/status of 401 .*\/me\/(password|deletion)$/);
  await server.signUp("Bo");
  await bo.page.goto("/");
  await bo.signIn("Bo");
  await bo.press("Play the computer: Odd Clusters");
  await bo.play("d4");
  await bo.page.goto("/me/account");
  for (const [present, answer] of [
    ["a wrong password", "alert"],
    ["Bo has a password", "status"],
  ]) {
    await bo.get("textbox", "Present password").fill(present);
    await bo.get("textbox", "New password").fill("another password");
    await bo.press("Change the password");
    await expect(bo.get(answer)).toContainText("password");
  }
  await check(bo, "the account");
  const download = bo.page.waitForEvent("download");
  await bo.get("link", "Download all my games").click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/"Bo"[^]*d4/);
  await bo.press("Delete my account…");
  await bo.get("textbox", "Password").fill("another password");
  await bo.confirm("Delete my account");
  await bo.says("You are signed out");
});

test("a club without guests asks for its key, and plain http earns a warning", async ({ server, bo, failures }) => {
  failures.push(/status of 403 .*\/players$/);
  await server.start("--key", "open sesame", "--sign-up", "key", "--no-guests");
  await bo.page.goto(`http://games.test:${server.port}/`);
  await bo.press("Play the computer: Odd Clusters");
  await bo.says("not encrypted");
  await check(bo, "signing in");
  await bo.get("link", "Create an account").click();
  await bo.get("textbox", "Name").fill("Bo");
  await bo.get("textbox", "Password").fill("Bo has a password");
  await bo.get("textbox", "The club's key").fill("open barley");
  await bo.press("Create the account");
  await expect(bo.get("alert")).toContainText("key");
  await bo.get("textbox", "The club's key").fill("open sesame");
  await bo.press("Create the account", "Play the computer: Odd Clusters");
  await bo.play("d4");
});
