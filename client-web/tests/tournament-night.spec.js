/** @file A club night from its announcement to the podium, with a laptop, a wall, two phones, a terminal and a bot. */
import { expect, test } from "./harness/fixtures.js";
import { oddclusters, tempFolder } from "./harness/programs.js";
import { Tab } from "./harness/tab.js";

/** A bot's program, for Node: it answers each state with the first square that clears nothing. */
function botProgram() {
  return `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { options } = JSON.parse(line);
    const row = options.findIndex((it) => it.includes("+"));
    console.log(JSON.stringify([row, options[row].indexOf("+")]));
  });`;
}

/** Signs up in the terminal and enters, through a function that runs commands. Gives the program that entered. */
async function enterFromTerminal(run, id, name, ...flags) {
  const login = run("login", name, "--sign-up", ...flags);
  login.type(`${name} has a password`);
  await login.expect(/signed in/i);
  return run("tournament", "enter", id);
}

/**
 * Plays a phone's game, to which the page must have gone by itself, and returns to the standings. Whoever is to lose
 * resigns on their second turn.
 */
async function playOnPhone(phone, { round, squares, isOpener, wins }) {
  await phone.shows("link", `Club night, round ${round}`);
  await phone.play(squares[0]);
  if (wins && isOpener) await phone.play(squares[1]);
  if (!wins) {
    await phone.legal(squares[1]);
    await phone.press("Resign");
    await phone.confirm("Resign");
  }
  await phone.shows("heading", wins ? "You win!" : "You lose.");
  await phone.get("link", "Back to the standings").click();
  await phone.says(round === 3 ? "Standings" : wins ? "You beat" : "You lost to");
}

test("a round robin runs from its announcement to the podium", async ({ server, device, terminal }) => {
  test.slow();
  const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
  const [ada, bo, cy] = [await device(), await device(phone), await device(phone)];
  const home = `http://games.test:${server.port}`;
  await server.signUp("Ada");
  await ada.page.goto(home);
  await ada.signIn("Ada");
  await ada.get("link", "Tournaments").click();
  await ada.get("link", "Organise a tournament").click();
  await ada.get("textbox", "Name").fill("Club night");
  await ada.get("combobox", "Pairing").selectOption("round_robin");
  await ada.press("Announce it");
  const link = await ada.get("textbox", "The tournament's link").inputValue();
  const id = link.split("/").at(-1);
  const [popup] = await Promise.all([ada.page.waitForEvent("popup"), ada.get("link", "Open the wall").click()]);
  const wall = new Tab(popup);
  await wall.shows("img", "QR code of the link");

  await bo.page.goto(link);
  await bo.press("Sign up and enter");
  await bo.says("This also enters you");
  await bo.get("textbox", "Name").fill("Bo");
  await bo.get("textbox", "Password").fill("Bo has a password");
  await bo.press("Create the account");
  await bo.shows("heading", "You have entered");
  await server.signUp("Cy");
  await cy.page.goto(home);
  await cy.get("link", /^Club night/).click();
  await cy.press("Sign in and enter");
  await cy.shows("heading", "Sign in");
  await cy.signIn("Cy");
  await cy.shows("heading", "You have entered");
  const dee = await enterFromTerminal(terminal, id, "Dee");
  const folder = tempFolder();
  const asRobot = (...args) => oddclusters(folder.path, ["--server", server.url, "--plain", ...args]);
  await enterFromTerminal(asRobot, id, "Robot", "--bot");
  const robot = asRobot("bot", "--", process.execPath, "-e", botProgram());
  try {
    await expect(wall.get("list", "Entrants").getByRole("listitem")).toHaveCount(4);
    const strongestFirst = ["Robot", "Bo", "Cy", "Dee"];
    const phones = { Bo: [bo, ["d4", "d6"]], Cy: [cy, ["f4", "f6"]] };
    for (const round of [1, 2, 3]) {
      await ada.press(`Start round ${round}`);
      await wall.says(`Round ${round} of 3 ·`);
      await expect(wall.get("listitem", /^Board/)).toHaveCount(2);
      const { rounds } = await (await fetch(`${server.url}/api/v1/tournaments/${id}`)).json();
      const games = Object.entries(phones).map(([name, [tab, squares]]) => {
        const { players } = rounds[round - 1].pairings.find((it) => it.players.includes(name));
        const wins = strongestFirst.find((it) => players.includes(it)) === name;
        return playOnPhone(tab, { round, squares, isOpener: players[0] === name, wins });
      });
      dee.type("h8");
      dee.type("resign");
      await Promise.all(games);
    }
    await expect(wall.get("list", "Podium").getByRole("listitem")).toHaveText([
      "Robot 1 3 points",
      "Bo 2 2 points",
      "Cy 3 1 point",
    ]);
    await wall.shows("row", /^2 Bo 0 1 1 2 /);
    await bo.shows("heading", "You finished 2nd of 4, with 2 points");
    await dee.expect(/Robot\W.*3[^]*Dee\W.*0/);
  } finally {
    await robot.stop("SIGKILL");
    folder.remove();
  }
});
