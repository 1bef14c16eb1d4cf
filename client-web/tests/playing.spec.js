/** @file Whole games: between browsers, against the terminal client and against the computer. */
import { expect, test } from "./harness/fixtures.js";

test("two browsers play to a result, review it, and play a rematch", async ({ device, bo }) => {
  const ada = await device();
  const link = await ada.invite("/");
  await bo.join(link);
  await expect(ada.page).toHaveTitle(/Your turn/);
  await ada.play("d4");
  await bo.play("a1");
  await ada.play("f6");
  await bo.shows("gridcell", "b1, empty, legal, but clears your cluster");
  await bo.play("b1");
  await ada.says(/even cluster of 2.*a1; b1/);
  await ada.legal("a1");
  await ada.press("End and count");
  await ada.confirm("Offer to end");
  await bo.press("Accept");
  await ada.shows("heading", "You win 2 to 0!");
  await bo.shows("heading", "You lose 0 to 2.");

  await bo.press("Review", "Next move");
  await bo.sees("d4");
  await bo.legal("f6");
  await bo.shows("img", /^Graph of the value/);
  await bo.page.goBack();

  await bo.press("Rematch");
  await ada.press("Accept");
  await bo.play("c3");
  await ada.sees("c3");
  expect(ada.page.url()).not.toBe(link);
  await ada.page.reload();
  await ada.play("e5");
  await bo.sees("e5");
});

test("a browser plays the terminal client", async ({ terminal, bo }) => {
  const ada = terminal("play", "--vs", "human", "--turns", "2", "--name", "Ada");
  const [, link] = await ada.expect(/oddclusters join (\S+)\n/);
  await bo.join(link);
  ada.type("d4");
  await bo.play("a1");
  ada.type("e4");
  await bo.play("h8");
  await ada.expect(/Congratulations.*Bo/);
  await bo.shows("heading", "You win 2 to 0!");
});

test("the computer is one click away, and grants a takeback", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.press(/^Play the computer: Classic/);
  await (await bo.legal("f5")).click();
  await bo.shows("button", /^2\. /);
  await bo.press("Take back");
  await bo.legal("f5");
  await expect(bo.get("button", /^1\. /)).toHaveCount(0);
});

test("a quick match is in the lobby, and a full room offers to watch", async ({ device, bo }) => {
  const ada = await device();
  const cy = await device();
  await ada.page.goto("/");
  await ada.press("Quick match: Odd Clusters");
  await ada.says("Searching");
  await bo.page.goto("/");
  await bo.press(/^Join .*Odd Clusters/);
  await bo.shows("grid");
  await cy.page.goto("/");
  await cy.get("textbox", "Room ID").fill(bo.room.toLowerCase().replace("-", ""));
  await cy.press("Join", "Watch the game");
  await ada.says("1 watching");
  await cy.page.reload();
  await cy.shows("grid");
});

test("markup in names and chat is only text", async ({ server, bo }) => {
  const [name, own, line] = [
    "<img src=x onerror=alert(1)>",
    "<b>Bo</b>&amp;",
    "<script>alert(1)</script><a href=/>x</a>",
  ];
  const ada = await server.host({ name, public: true, turns: 9 });
  await bo.page.goto("/");
  await bo.shows("button", `Join ${name} guest, Odd Clusters`);
  await bo.page.goto(ada.link);
  await bo.shows("heading", `${name} invites you to play`);
  await bo.join(ada.link, own);
  await ada.send({ type: "chat", text: line });
  await bo.say(line);
  await expect(bo.get("log", "Chat").getByRole("paragraph")).toHaveText([`${name} guest ${line}`, `${own} ${line}`]);
  await ada.send({ type: "resign" });
  await bo.says(`Congratulations, ${own}!`);
  await bo.says(`${name} resigned.`);
  await expect(bo.get("main").locator("img, script, [href='/']")).toHaveCount(0);
});

test("an update touches only the cells that changed", async ({ server, bo }) => {
  const ada = await server.host({ opponent: "local", record: "1. a1 h8 2. c3 f6" });
  await bo.page.goto(ada.link);
  await bo.press("Watch the game");
  await bo.says("plays f6");
  const touched = await bo.get("grid").evaluateHandle((grid) => {
    const nodes = new Set();
    const observer = new MutationObserver((changes) => changes.forEach((change) => nodes.add(change.target)));
    observer.observe(grid.parentElement, { subtree: true, childList: true, attributes: true, characterData: true });
    return nodes;
  });
  await ada.play("e2");
  await bo.sees("e2");
  const tags = await touched.evaluate((nodes) => [...nodes].map((node) => node.ariaLabel?.slice(0, 2) ?? node.tagName));
  // The new piece and the last move's mark, each in the grid and in the picture.
  expect(tags.sort()).toEqual(["e2", "f6", "g", "g"]);
});
