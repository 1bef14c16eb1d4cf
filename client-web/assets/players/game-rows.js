/** @file Past games as a list: the result, the opponent, the date and the score. */

/** @import { GameSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { el } from "../views/dom.js";
import { isForfeit } from "../views/sentences.js";
import { gain, roundText, terms } from "../views/text.js";
import { dateText, gameTitle, opponents, outcome, scoreText, standingText } from "./summary-words.js";

/**
 * A list in which each row leads to its game. There is none for no games.
 * @param {App} app
 * @param {GameSummary[]} games
 * @returns {HTMLElement | undefined}
 */
export function gameRows(app, games) {
  return games.length > 0 ? el("ul", { class: "game-rows" }, ...games.map((game) => row(app, game))) : undefined;
}

/**
 * One game.
 * @param {App} app
 * @param {GameSummary} game
 * @returns {HTMLElement}
 */
function row(app, game) {
  /** @type {Record<string, string>} */
  const reasons = { resigned: "resignation", timeout: "on time", abandoned: "abandoned" };
  const change = game.rating_changes?.[game.seats[0]];
  const facts = [dateText(game.ended_at ?? game.created_at), gameTitle(app, game), terms({ ...game, turns: null })];
  if (game.tournament) facts.splice(1, 0, roundText(game.tournament));
  const reason = isForfeit(game) ? "forfeit" : reasons[game.result?.reason ?? ""];
  const note = [reason, change && gain(change)].filter(Boolean).join(" · ");
  const link = el(
    "a",
    { href: app.api.link(game.room) },
    el("span", { class: "described" }, opponents(app, game), " ", el("small", {}, facts.join(" · "))),
    " ",
    el(
      "span",
      { class: "ending" },
      el("span", {}, el("b", { class: outcome(game) }, standingText(game)), ` ${scoreText(game)} `),
      el("small", {}, note),
    ),
  );
  return el("li", {}, link);
}
