/** @file Everybody knows who is who: labels, names, the series' score, and whose result it is. */
import { expect, test } from "./harness/fixtures.js";

test("nameless players keep their labels, the score and the chat through a rematch", async ({ server, device, bo }) => {
  const ada = await server.game(bo, { name: undefined, guest: "" });
  const cy = await device();
  await cy.page.goto(ada.link);
  await cy.press("Watch the game");
  await ada.say("Well played");
  await ada.send({ type: "resign" });
  await cy.shows("heading", "Congratulations to Player 2, who wins!");
  await bo.press("Rematch");
  await ada.until((state) => state.offers.length > 0);
  await bo.get("textbox", "Message").pressSequentially("Good lu");
  await ada.send({ type: "accept", what: "rematch" });
  await bo.legal("d4");
  await bo.page.keyboard.type("ck");
  await cy.press("Go to the rematch");
  await cy.says("Player 2 to move");
  await expect(cy.get("group", "Player 2")).toContainText("Series 1–0");
  for (const isReloaded of [false, true]) {
    if (isReloaded) await bo.page.reload();
    await expect(bo.get("group", "You")).toContainText("Series 1–0");
    await expect(bo.get("group", "Opponent")).toContainText("Series 0–1");
    await expect(bo.get("log", "Chat")).toHaveText("Opponent Well played");
    await expect(bo.get("textbox", "Message")).toHaveValue("Good luck");
  }
});

test("only the winner's result is green, and both screens congratulate the winner", async ({ device, bo }) => {
  const ada = await device();
  await bo.join(await ada.invite("/"));
  await bo.press("Resign");
  await bo.confirm("Resign");
  await ada.says("Bo resigned. Congratulations, Ada!");
  await bo.says("You resigned. Congratulations to Ada.");
  const isGreen = (box) => {
    const [red, green] = getComputedStyle(box).backgroundColor.match(/\d+/g).map(Number);
    return green > red + 10;
  };
  expect(await Promise.all([ada, bo].map(({ page }) => page.locator(".result").evaluate(isGreen)))).toEqual([
    true,
    false,
  ]);
});

test("a guest is asked for a name once, and may play meanwhile", async ({ server, bo }) => {
  const joinFromLobby = async () => {
    const ada = await server.host({ public: true, turns: 32, first: "opponent" });
    await bo.page.goto("/");
    await bo.press(/^Join Ada/);
    await bo.play("d4");
    return ada;
  };
  await joinFromLobby();
  await bo.press("Not now");
  const ada = await joinFromLobby();
  await bo.omits("Who is playing?");
  await bo.press("Add name");
  await bo.get("textbox", "Name").fill("Bo");
  await bo.confirm("Save");
  await ada.until((state) => state.players[0].name === "Bo");
  await bo.page.goto("/");
  await expect(bo.get("textbox", "Your name")).toHaveValue("Bo");
});

test("the question's own field names the guest", async ({ server, bo }) => {
  const ada = await server.host({ public: true, turns: 32 });
  await bo.page.goto("/");
  await bo.press(/^Join Ada/);
  await bo.says("Who is playing?");
  await bo.get("textbox", "Your name").fill("Bo");
  await bo.press("Save");
  await ada.until((state) => state.players[1]?.name === "Bo");
  await bo.omits("Who is playing?");
});

test("two at one device each give a name, and Resign says who resigns", async ({ bo }) => {
  await bo.startLocalGame();
  for (const [label, name] of Object.entries({ "Player 1": "Ada", "Player 2": "Cy" })) {
    await bo.get("group", label).getByRole("button", { name: "Add name" }).click();
    await bo.get("textbox", "Name").fill(name);
    await bo.confirm("Save");
    await bo.shows("group", name);
  }
  await bo.play("d4");
  await bo.press("Resign");
  await bo.shows("dialog", "Cy resigns, and Ada wins?");
  await bo.confirm("Resign as Cy");
  await bo.shows("heading", "Congratulations to Ada, who wins!");
});

test("a name that is too long is refused, never cut", async ({ server, bo }) => {
  await bo.page.goto("/");
  await bo.get("textbox", "Your name").pressSequentially("n".repeat(41));
  await bo.says("at most 40 characters, and this has 41");
  await bo.press("Play the computer: Odd Clusters");
  await expect(bo.get("textbox", "Name")).toHaveValue("n".repeat(41));
  await bo.confirm("Save");
  await bo.get("textbox", "Name").fill("Bo");
  await bo.confirm("Save");
  await bo.shows("grid");
  expect((await server.state(bo.room)).players[0].name).toBe("Bo");
});

test("a name that is typed in a dialog shows on the page behind it", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.press("New game…");
  await bo.get("dialog").getByRole("textbox").pressSequentially("Bo Li");
  await bo.press("Close");
  await expect(bo.get("dialog")).toHaveCount(0);
  await expect(bo.get("textbox", "Your name")).toHaveValue("Bo Li");
});
