/** @file The computer's help: hints, the analysis of a finished game, and playing on from it. */
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./harness/fixtures.js";

test("a hint selects a square, which Enter plays", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.upload("game.pgn", '[Game "othello-8"][Turns "5"] d3 c3 b3 d2 e1 d6 d7 e3');
  await bo.press("Hint");
  await expect(bo.page.getByText("Hint: play f4.")).toBeVisible();
  await bo.page.keyboard.press("Enter");
  await expect(bo.page.getByRole("heading", { name: /win 13 to 0/ })).toBeVisible();
});

test("a finished game's costliest move is found, and played again against the computer", async ({ bo }) => {
  await bo.page.goto("/");
  await bo.upload("game.pgn", '[Game "odd-clusters"][Turns "2"] a1 h8 a2 f6');
  await expect(bo.page.getByRole("heading", { name: /Player 2, who wins 2 to 0/ })).toBeVisible();
  await bo.press("Open the game", "Review");
  await bo.page.getByRole("button", { name: /^3\. a2 cost 2; better/ }).click();
  await expect(bo.page.getByText("mistake")).toBeVisible();
  await expect(bo.page.getByText("In pieces; exact from move 1")).toBeVisible();
  await expect(bo.page.getByText("After move 2: Exactly level.")).toBeVisible();
  await expect(bo.page.getByText("Move 2 of 4")).toBeVisible();
  expect((await new AxeBuilder({ page: bo.page }).analyze()).violations).toEqual([]);
  const finished = bo.room;
  await bo.press("Play on against the computer");
  await bo.play("c3");
  expect(bo.room).not.toBe(finished);
  await expect(bo.page.getByText("Easy")).toBeVisible();
});
