/** @file The wall fits a projector at every stage, follows the games untouched, and prints. */
import { check } from "./harness/accessibility.js";
import { expect, outage, test } from "./harness/fixtures.js";
import { Tournament } from "./harness/tournament.js";

/** Checks that this many items are wholly on the screen at both of a projector's sizes, and that nothing scrolls. */
async function expectToFit({ page }, items, count) {
  const measure = (elements) => {
    const isInside = ({ top, left, right, bottom, height }) =>
      height >= 14 && top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight;
    const boxes = [...document.querySelectorAll("html, .fitted")];
    return {
      shown: elements.filter((it) => isInside(it.getBoundingClientRect())).length,
      scrolls: boxes.some((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth),
    };
  };
  for (const height of [1080, 720]) {
    await page.setViewportSize({ width: (height * 16) / 9, height });
    await expect.poll(() => items.evaluateAll(measure)).toEqual({ shown: count, scrolls: false });
  }
}

test("32 entrants fit at every stage, and the cross table prints on one sheet", async ({ server, bo: wall }) => {
  const names = Array.from({ length: 32 }, (_, index) => `${"W".repeat(index % 18)}P${index}`);
  const tournament = await new Tournament(server).announce(names, { rounds: 2, name: "W".repeat(60) });
  await wall.page.goto(`http://games.test:${server.port}/t/${tournament.id}/wall`);
  await expectToFit(wall, wall.get("list", "Entrants").getByRole("listitem"), 32);
  await expectToFit(wall, wall.get("img", "QR code of the link"), 1);
  await tournament.start(1);
  await expectToFit(wall, wall.get("listitem", /^Board/), 16);
  await expectToFit(wall, wall.get("table", "Standings").getByRole("row"), 32);
  await tournament.finishRound();
  await tournament.start(2);
  await tournament.finishRound();
  await expectToFit(wall, wall.get("row", /v\d/), 32);
  for (const format of ["A4", "Letter"]) {
    const pdf = await wall.page.pdf({ format });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
});

test("the wall follows moves and clocks through a restart, and a later correction", async ({
  server,
  bo: wall,
  failures,
}) => {
  failures.push(...outage());
  const tournament = await new Tournament(server).announce(["Bo", "Cy", "Dee"], { rounds: 1 });
  const board = wall.get("listitem", "Board 1");
  await wall.page.goto(`${tournament.link}/wall`);
  await wall.says("Phones cannot reach 127.0.0.1");
  await check(wall, "the wall before the start");
  const [pairing] = await tournament.start(1);
  await expect(board).toContainText(/5:00.*5:00.*Forfeit in/);
  await wall.says("has the bye");
  const [first, second] = await tournament.seat(pairing);
  await first.play("d4");
  await second.play("a1");
  await expect(board.locator(".picture .piece")).toHaveCount(2);
  await expect(board.locator("[data-running]")).toHaveText(/^4:5\d$/);
  await check(wall, "the wall during a round");

  await server.kill();
  await wall.says("The server does not answer");
  await server.start();
  await first.resume();
  await first.play("f6");
  await expect(board.locator(".picture .piece")).toHaveCount(3);
  await wall.omits("The server does not answer");
  await first.send({ type: "resign" });
  await wall.shows("row", new RegExp(`${pairing.players[0]} 0 v\\d`));
  await tournament.send("PUT", "rounds/1/boards/1", { points: [1, 0] });
  await wall.shows("row", new RegExp(`${pairing.players[0]} 1\\* v\\d`));
  await expect(wall.get("list", "Podium")).toContainText(pairing.players[0]);
  await check(wall, "the wall at the end");
});

test("a field that is too large for the wall is shown a page at a time", async ({ server, bo: wall }) => {
  const names = Array.from({ length: 34 }, (_, index) => `Entrant ${index}`);
  const tournament = await new Tournament(server).announce(names);
  await tournament.start(1);
  const { standings } = await tournament.read();
  await wall.page.clock.install();
  await wall.page.goto(`${tournament.link}/wall`);
  await wall.shows("rowheader", standings[0].player);
  await expect(wall.get("row")).toHaveCount(17);
  await wall.page.clock.fastForward(10_000);
  await wall.shows("rowheader", standings[33].player);
});
