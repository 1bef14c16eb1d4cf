/** @file The short game that the study board's tests share: four solved moves, of which the third, a2, cost two pieces. */

/** The game as a saved game's text. */
export function shortGame() {
  return '[Game "odd-clusters"][Turns "2"] a1 h8 a2 f6';
}

/** Opens the game from a link, so many moves in, and waits for its review. */
export async function openShortGame(tab, at) {
  await tab.page.goto(`/study#game=odd-clusters&turns=2&moves=a1h8a2f6&at=${at}`);
  await tab.says("exact from move 1");
}

/** Makes a finished room of the game. Gives the bot that holds both its seats. */
export function finishedRoom(server) {
  return server.host({ opponent: "local", record: shortGame() });
}
