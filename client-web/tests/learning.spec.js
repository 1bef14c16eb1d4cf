/** @file The computer's help during a game. */
import { expect, test } from "./harness/fixtures.js";

test("a hint selects a square, which Enter plays", async ({ bo }) => {
  await bo.continueGame('[Game "othello-8"][Turns "5"] d3 c3 b3 d2 e1 d6 d7 e3');
  await bo.press("Hint");
  await expect(bo.page.getByText("Hint: play f4.")).toBeVisible();
  await bo.page.keyboard.press("Enter");
  await expect(bo.page.getByRole("heading", { name: /win 13 to 0/ })).toBeVisible();
});
