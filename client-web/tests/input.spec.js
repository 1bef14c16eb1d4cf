/** @file Playing without a mouse. */
import { expect, test } from "./harness/fixtures.js";

test("on a phone, the first tap selects a small cell and the second plays it", async ({ server, device }) => {
  const bo = await device({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  const ada = await server.host({ game: "othello-15" });
  await bo.page.goto(ada.link);
  await bo.get("button", "Take the seat").tap();
  await ada.until((state) => state.status === "playing");
  if (ada.seats.includes(ada.state.to_move)) {
    const row = ada.state.options.findIndex((marks) => marks.includes("+"));
    await ada.send({ type: "move", step: ada.state.step, square: [row, ada.state.options[row].indexOf("+")] });
  }
  const { moves } = ada.state;
  const legal = bo.get("gridcell", /legal/);
  for (const cell of [legal.first(), legal.last()]) {
    await cell.tap();
    await expect(cell).toHaveAttribute("aria-selected", "true");
  }
  await bo.says(/Tap \S+ again/);
  expect((await server.state(ada.room)).moves).toBe(moves);
  const [square] = (await legal.last().getAttribute("aria-label")).split(", ");
  await legal.last().tap();
  await bo.sees(square);
});

test("on a tablet, one tap plays a large cell", async ({ server, device }) => {
  const bo = await device({ viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true });
  await bo.join((await server.host({ first: "opponent" })).link);
  await (await bo.legal("d4")).tap();
  await bo.sees("d4");
});

test("the keyboard alone takes a seat, plays, chats, resigns and reviews", async ({ server, bo }) => {
  const ada = await server.host({ first: "opponent" });
  const keys = bo.page.keyboard;
  await bo.page.goto(ada.link);
  await bo.reach(bo.get("button", "Take the seat"));
  await bo.reach(await bo.legal("d4"));
  await ada.play("a1");
  await bo.legal("e4");
  for (const key of ["ArrowRight", "Space"]) await keys.press(key);
  await expect(bo.cell("e4")).toBeFocused();
  await expect(bo.page.locator("[aria-live=polite]")).toContainText(/Ada plays a1.*Your turn.*even cluster.*d4; e4/);
  await bo.reach(bo.get("textbox", "Message"));
  await keys.type("Oops\n");
  await expect(bo.get("log", "Chat")).toContainText("Oops");
  await bo.reach(bo.get("button", "Resign"));
  await bo.reach(bo.get("dialog").getByRole("button", { name: "Resign" }));
  await expect(bo.page.locator("[aria-live=polite]")).toContainText("Congratulations to Ada");
  await bo.reach(bo.get("button", "Review"));
  await bo.shows("slider", "Move shown");
  await keys.press("ArrowRight");
  await bo.sees("d4");
});
