/** @file The offer to move this device's guest seats into the player's account. */

/** @import { GameSummary } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { SavedSeat } from "../state/seats.js" */
import { isTaken } from "../state/seats.js";
import { el } from "../views/dom.js";
import { checkbox } from "../views/fields.js";
import { count } from "../views/text.js";
import { requestForm } from "./attempt.js";
import { guestSummaries } from "./guest-summaries.js";
import { dateText, gameTitle, opponents, standingText } from "./summary-words.js";

/**
 * The guest seats that could be adopted.
 * @param {App} app
 * @returns {SavedSeat[]}
 */
export function adoptableSeats(app) {
  return app.seats.all().filter((it) => isTaken(it) && it.standing !== "gone");
}

/**
 * Builds the page. On a shared computer no game starts ticked, since it may be somebody else's.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Promise<Node | (() => void)>}
 */
export async function adoptionPage(app, signal) {
  const games = await guestSummaries(app, adoptableSeats(app), signal);
  const next = app.api.nextPage();
  if (games.length === 0) return () => app.replace(next);
  const isShared = new URLSearchParams(location.search).has("shared");
  const boxes = games.map((game) => {
    const detail = el("small", {}, `${gameTitle(app, game)} · ${dateText(game.created_at)} · ${standingText(game)}`);
    return { game, ...checkbox(el("span", { class: "described" }, opponents(app, game), " ", detail), !isShared) };
  });
  const submit = async () => {
    if (!boxes.some(({ input }) => input.checked)) throw new Error("Tick the games that are yours.");
    const chosen = boxes.filter(({ input }) => input.checked && !input.disabled);
    const problems = [];
    // The oldest go first, since each takes its rematches along.
    for (const { game, input } of chosen.sort((a, b) => a.game.created_at - b.game.created_at)) {
      try {
        await adopt(app, game);
        input.disabled = true;
      } catch (error) {
        problems.push(/** @type {Error} */ (error).message);
      }
    }
    if (problems.length > 0) throw new Error(`${count(problems.length, "game")} could not be added. ${problems[0]}`);
    if (!signal.aborted) app.replace(next);
  };
  const list = el("div", { class: "list" }, ...boxes.map(({ label }) => label));
  return el(
    "section",
    { class: "card narrow" },
    el("h1", {}, "Are these your games?"),
    el(
      "p",
      {},
      `They were played here as a guest. Those that you add become ${app.session.player}'s, on every device.`,
    ),
    requestForm("Add the ticked games", submit, [list]),
    el("a", { class: "button", href: next }, "Not now"),
  );
}

/**
 * Adopts one seat and forgets its token. A seat that is the player's already, as a rematch's may be, is no failure.
 * @param {App} app
 * @param {GameSummary} game
 */
async function adopt(app, { room }) {
  const token = app.seats.get(room)?.token;
  try {
    if (token) await app.api.send("POST", "me/seats", { room, token });
  } catch (failure) {
    if (/** @type {{ code?: string }} */ (failure).code !== "bad_token") throw failure;
    const { players } = await app.api.summary(room);
    if (!players.some((it) => it?.player === app.session.player)) throw failure;
  }
  app.seats.forget(room);
}
