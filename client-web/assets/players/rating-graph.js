/** @file The graph of one rating over a player's latest rated games. */

import { el, svg } from "../views/dom.js";
import { dateText } from "./summary-words.js";

/**
 * A line with one step for each game, between its highest and lowest values and above its first and last dates.
 * @param {[number, number][]} history Times, each with the rating after a game. There is at least one.
 * @param {number} games How many rated games there were in all. If the history has them all, it starts from 1500.
 * @returns {HTMLElement}
 */
export function ratingGraph(history, games) {
  const FIRST_RATING = 1500;
  const ratings = [...(games <= history.length ? [FIRST_RATING] : []), ...history.map(([, rating]) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const x = (/** @type {number} */ index) => (100 * index) / Math.max(1, ratings.length - 1);
  const y = (/** @type {number} */ rating) => (high > low ? 8 + (84 * (high - rating)) / (high - low) : 50);
  const line = `M${ratings.map((rating, index) => `${x(index)} ${y(rating)}`).join("L")}`;
  const label = `Graph of the rating: from ${ratings[0]} to ${ratings.at(-1)}, at least ${low} and at most ${high}`;
  const dates = new Set([history[0], history[history.length - 1]].map(([time]) => dateText(time)));
  const labels = (/** @type {string} */ style, /** @type {Set<string | number>} */ texts) =>
    el("small", { class: style, "aria-hidden": "true" }, ...[...texts].map((text) => el("span", {}, String(text))));
  return el(
    "div",
    { class: "rating-graph" },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("path", { class: "under", d: `${line}V100H0z` }),
      svg("path", { class: "line", d: line }),
    ),
    labels("range", new Set([high, low])),
    labels("dates", dates),
  );
}
