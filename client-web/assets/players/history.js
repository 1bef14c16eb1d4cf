/** @file The page of finished games, with filters. A player's come from the server, and a guest's from their seats. */

/** @import { GameList, GameSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { el } from "../views/dom.js";
import { choice, form } from "../views/fields.js";
import { adoptableSeats } from "./adoption.js";
import { frame } from "./frame.js";
import { gameRows } from "./game-rows.js";
import { guestSummaries } from "./guest-summaries.js";
import { Pager } from "./pager.js";
import { outcome } from "./summary-words.js";

/** @typedef {Record<string, string>} Filters The filters that are set, under the names that the server gives them. */

/**
 * Builds the page. Its filters are in the address, so that they are still set after a look at a game.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Node}
 */
export function historyPage(app, signal) {
  const { accounts, player } = app.session;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const list = (
    /** @type {string} */ name,
    /** @type {string} */ label,
    /** @type {Record<string, string>} */ values,
  ) => {
    const field = choice(label, [["", "Any"], ...Object.entries(values)], query[name]);
    field.select.name = name;
    return field.label;
  };
  const opponent = el("input", {
    name: "opponent",
    type: "search",
    value: query.opponent,
    autocomplete: "off",
    placeholder: "Any",
  });
  const apply = () => {
    history.replaceState(null, "", `?${new URLSearchParams(filters())}`.replace(/^\?$/, location.pathname));
    pager.restart();
  };
  const controls = form(
    () => opponent.blur(),
    list("game", "Game", Object.fromEntries(app.games.map(({ game, title }) => [game, title]))),
    list("result", "Result", { won: "Won", drawn: "Drawn", lost: "Lost" }),
    list("against", "Against", { human: "A person", computer: "The computer" }),
    player && list("rated", "Rated", { true: "Rated", false: "Not rated" }),
    el("label", { class: "field" }, "Opponent's name", opponent),
  );
  const filters = () =>
    Object.fromEntries(
      [...new FormData(controls)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value),
    );
  const pager = new Pager(async (cursor) => {
    const { games, next } = await (player
      ? playerPage(app, filters(), cursor)
      : guestPage(app, filters(), cursor, signal));
    return { content: gameRows(app, games), next };
  }, "No finished game to show.");
  controls.classList.add("filters");
  controls.addEventListener("change", apply);
  pager.restart();
  const signIn = el("a", { class: "link", href: app.api.signInLink() }, "Sign in");
  const advice =
    accounts &&
    !player &&
    el("p", { class: "faint" }, "These are this browser's games. ", signIn, " to have them on any device.");
  return frame(app, signal, "History", controls, pager.element, advice);
}

/**
 * A page of the player's finished games.
 * @param {App} app
 * @param {Filters} filters
 * @param {string | undefined} page
 * @returns {Promise<GameList>}
 */
function playerPage(app, filters, page) {
  return app.api.get(`me/games?${new URLSearchParams({ ...filters, status: "finished", ...(page && { page }) })}`);
}

/**
 * A page of a guest's finished games, the latest first.
 * @param {App} app
 * @param {Filters} filters
 * @param {string | undefined} page How many games come before it.
 * @param {AbortSignal} signal
 * @returns {Promise<GameList>}
 */
async function guestPage(app, filters, page, signal) {
  const PAGE_SIZE = 30;
  const all = await guestSummaries(app, adoptableSeats(app), signal);
  const games = all.filter((game) => game.result && passes(game, filters));
  const end = Number(page ?? 0) + PAGE_SIZE;
  games.sort((a, b) => (b.ended_at ?? b.created_at) - (a.ended_at ?? a.created_at));
  return { games: games.slice(end - PAGE_SIZE, end), next: end < games.length ? String(end) : undefined };
}

/**
 * Whether a guest's game passes every filter. One that nobody joined is no game to look back on.
 * @param {GameSummary} summary
 * @param {Filters} filters
 * @returns {boolean}
 */
function passes(summary, { game, result, against, opponent }) {
  const others = summary.players.filter((_, seat) => String(summary.seats) !== String(seat));
  const kind = others.some((it) => it?.kind === "computer") ? "computer" : "human";
  return (
    !summary.players.includes(null) &&
    (!game || game === summary.game) &&
    (!result || result === outcome(summary)) &&
    (!against || against === kind) &&
    (!opponent || others.some((it) => it?.name.toLowerCase() === opponent.toLowerCase()))
  );
}
