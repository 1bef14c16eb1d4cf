/** @file A player's profile: their ratings, their record against the visitor, and their public games. */

/** @import { Description, GameList, Profile } from "protocol" */
/** @import { App } from "../app.js" */
import { button, el } from "../views/dom.js";
import { newGame } from "../views/new-game.js";
import { count } from "../views/text.js";
import { ratingText, who } from "../views/who.js";
import { attempt } from "./attempt.js";
import { confirmBlock } from "./challenge-buttons.js";
import { frame } from "./frame.js";
import { gameRows } from "./game-rows.js";
import { Pager } from "./pager.js";
import { ratingGraph } from "./rating-graph.js";
import { dateText } from "./summary-words.js";

/**
 * Builds the page.
 * @param {App} app
 * @param {string} name As it is in the address, still encoded.
 * @param {AbortSignal} signal
 * @returns {Promise<Node>}
 */
export async function profilePage(app, name, signal) {
  /** @type {Profile} */
  const profile = await app.api.get(`players/${name}`);
  const pager = new Pager(async (page) => {
    /** @type {GameList} */
    const { games, next } = await app.api.get(
      `players/${name}/games?${new URLSearchParams({ status: "finished", ...(page && { page }) })}`,
    );
    return { content: gameRows(app, games), next };
  }, "None yet.");
  pager.restart();
  return frame(
    app,
    signal,
    who(app, profile),
    el("p", { class: "faint" }, `Here since ${dateText(profile.created_at)}`),
    ...relation(app, profile),
    el("div", { class: "games" }, ...app.games.map((game) => ratingCard(app, profile, game))),
    el("h2", {}, "Rated and public games"),
    pager.element,
  );
}

/**
 * What another player sees: their record against this one, and the buttons to challenge and to block.
 * @param {App} app
 * @param {Profile} profile
 * @returns {Node[]}
 */
function relation(app, { name, record, blocked }) {
  const { player } = app.session;
  if (player === name) return [];
  if (!player)
    return [el("p", {}, el("a", { class: "link", href: app.api.signInLink() }, "Sign in to challenge this player"))];
  const { wins = 0, draws = 0, losses = 0 } = record ?? {};
  const games = app.api.page(`me/history?${new URLSearchParams({ opponent: name })}`);
  const tally = el("a", { class: "link", href: games }, `${wins} won, ${draws} drawn, ${losses} lost`);
  const unblock = () =>
    attempt(() => app.api.send("DELETE", `me/blocks/${encodeURIComponent(name)}`).then(() => app.route()));
  const buttons = blocked
    ? [button("Unblock", unblock)]
    : [
        button("Challenge…", () => newGame(app, { opponent: "player", invite: name }), { class: "primary" }),
        button("Block", () => confirmBlock(app, name, () => app.route())),
      ];
  return [
    wins + draws + losses > 0
      ? el("p", {}, "Your record against them: ", tally)
      : el("p", {}, "You have not finished a game against them."),
    el("p", { class: "row starts" }, ...buttons),
  ];
}

/**
 * The rating at one game, with its graph.
 * @param {App} app
 * @param {Profile} profile
 * @param {Description} description
 * @returns {HTMLElement}
 */
function ratingCard(app, { ratings, history }, { game, title }) {
  const rating = ratings[game];
  const ladder = el("a", { class: "link", href: app.ladderLink(game), "aria-label": `Ladder: ${title}` }, "Ladder");
  const heading = el("div", { class: "heading" }, el("h2", {}, title), ladder);
  if (!rating?.games)
    return el("section", { class: "card" }, heading, el("p", { class: "faint" }, "No rated game yet."));
  const detail = `${count(rating.games, "rated game")}${rating.provisional ? ", provisional" : ""}`;
  return el(
    "section",
    { class: "card" },
    heading,
    el("p", {}, el("b", { class: "rating" }, ratingText(rating)), " ", el("small", {}, detail)),
    history[game]?.length > 0 && ratingGraph(history[game], rating.games),
  );
}
