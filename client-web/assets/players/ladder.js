/** @file The ladder: a server's players by their rating at one game. */

/** @import { Ladder, LadderEntry } from "protocol" */
/** @import { App } from "../app.js" */
import { el } from "../views/dom.js";
import { ratingText, who } from "../views/who.js";
import { frame } from "./frame.js";
import { Pager } from "./pager.js";

/**
 * Builds the page. An unknown game leads to the first game's ladder.
 * @param {App} app
 * @param {string} id The game's.
 * @param {AbortSignal} signal
 * @returns {Node | (() => void)}
 */
export function ladderPage(app, id, signal) {
  if (!app.games.some(({ game }) => game === id)) return () => app.replace(app.ladderLink());
  const links = app.games.map(({ game, title }) =>
    el(
      "a",
      {
        class: game === id ? "button primary" : "button",
        href: app.ladderLink(game),
        "aria-current": game === id && "true",
      },
      title,
    ),
  );
  const pager = new Pager(async (page) => {
    /** @type {Ladder} */
    const { players, next } = await app.api.get(`ladders/${id}${page ? `?${new URLSearchParams({ page })}` : ""}`);
    return { content: players.length > 0 ? table(app, players) : undefined, next };
  }, "Nobody has played this game rated yet.");
  pager.restart();
  return frame(
    app,
    signal,
    "Ladder",
    el("nav", { class: "row starts", "aria-label": "Games" }, ...links),
    pager.element,
  );
}

/**
 * One page of the ladder, with the visitor's own line marked.
 * @param {App} app
 * @param {LadderEntry[]} entries
 * @returns {HTMLElement}
 */
function table(app, entries) {
  const head = ["Rank", "Player", "Rating", "Games"].map((text) => el("th", { scope: "col" }, text));
  const rows = entries.map(({ rank, name, bot, rating }) =>
    el(
      "tr",
      { "aria-current": name === app.session.player && "true" },
      el("td", {}, String(rank)),
      el("td", {}, who(app, { name, bot, player: name }, true)),
      el("td", { class: rating.provisional && "faint" }, ratingText(rating)),
      el("td", {}, String(rating.games)),
    ),
  );
  const caption = el("caption", { class: "faint" }, "A rating with ? is provisional: it rests on too few games.");
  return el("table", { class: "ladder" }, caption, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows));
}
