/** @file The home page: a card for each game, and every other way into a room. */

/** @import { Description } from "protocol" */
/** @import { App } from "../app.js" */
import { chooseLevel, chosenLevel } from "../state/levels.js";
import { button, el } from "./dom.js";
import { choice, form, nameField } from "./fields.js";
import { guestGames } from "./guest-games.js";
import { guide } from "./guide.js";
import { lobby } from "./lobby.js";
import { newGame } from "./new-game.js";
import { fileButton } from "./open-file.js";
import { sampleBoard } from "./picture.js";
import { levelName } from "./text.js";

/**
 * Builds the home page, whose lists refresh until the signal is aborted.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Node}
 */
export function home(app, signal) {
  const { player, mustSignIn } = app.session;
  const hasSignedOut = app.tab.get("has-signed-out") && !player;
  app.tab.set("has-signed-out", undefined);
  const start = el(
    "section",
    { class: "card start" },
    el("h2", {}, "Play your way"),
    !player && !mustSignIn && nameField(app.store),
    joinForm(app),
    el(
      "p",
      { class: "row" },
      button("New game…", () => newGame(app)),
      player && button("Challenge a player…", () => newGame(app, { opponent: "player" })),
      ...fileButton(app),
    ),
  );
  return el(
    "div",
    { class: "home" },
    el("h1", {}, "Board games for two"),
    !player && el("p", { class: "lead" }, ...lead(app)),
    otherPages(app),
    hasSignedOut && el("p", { class: "notice", role: "status" }, "You are signed out."),
    player && app.players?.currentGames(app, signal),
    guestGames(app, signal),
    el("div", { class: "games" }, ...app.games.map((game) => card(app, game))),
    el("div", { class: "pair" }, start, lobby(app, signal)),
  );
}

/**
 * The sentence under the heading, which tells a guest whether an account is needed.
 * @param {App} app
 * @returns {(Node | string)[]}
 */
function lead({ api, session }) {
  if (session.mustSignIn) {
    return [
      "This server is for its own players. ",
      el("a", { class: "link", href: api.signInLink() }, "Sign in to play"),
    ];
  }
  return ["Nothing to install, no account needed, and no move is ever lost."];
}

/**
 * One quiet line of links to what the server has besides games. A phone shows it without scrolling.
 * @param {App} app
 * @returns {HTMLElement | undefined}
 */
function otherPages(app) {
  const { api, session, study } = app;
  const link = (/** @type {string} */ label, /** @type {string} */ href) => el("a", { class: "link", href }, label);
  if (!study && !session.accounts) return undefined;
  return el(
    "nav",
    { class: "row links other-pages", "aria-label": "Other pages" },
    study && link("Study board", api.page("study")),
    session.accounts && link("Tournaments", api.page("me/tournaments")),
    session.accounts && link("Ladder", app.ladderLink()),
  );
}

/**
 * One game's card, with a button for each kind of opponent.
 * @param {App} app
 * @param {Description} game
 * @returns {HTMLElement}
 */
function card(app, game) {
  const { levels } = app.presets;
  const options = { game: game.game, turns: game.match_turns ?? undefined };
  const { select } = choice(
    `Level: ${game.title}`,
    levels.map((level) => [level, levelName(level)]),
    chosenLevel(app.store, game.game, levels),
  );
  select.addEventListener("change", () => chooseLevel(app.store, game.game, select.value));
  const playComputer = () =>
    app.seating.sit({ type: "create", ...options, opponent: "computer", level: levels[select.selectedIndex] });
  const gameButton = (/** @type {string} */ label, /** @type {() => void} */ click, style = "") =>
    button(label, click, { class: style, "aria-label": `${label}: ${game.title}` });
  const size = `${game.rows.length}×${game.columns.length}${game.match_turns ? ` · ${game.match_turns} turns each` : ""}`;
  return el(
    "section",
    { class: "card game-card" },
    sampleBoard(game),
    el(
      "div",
      {},
      el("h2", {}, game.title),
      el("p", { class: "faint" }, size),
      gameButton("How to play", () => guide(game), "link"),
    ),
    el("p", { class: "with-level whole" }, gameButton("Play the computer", playComputer, "primary"), select),
    el(
      "p",
      { class: "row whole" },
      gameButton("Invite a friend", () => newGame(app, { game: game.game, opponent: "human" })),
      gameButton("Quick match", () => app.seating.search(game.game)),
    ),
  );
}

/**
 * The form that goes to a room by its ID, or by a link, a command or a whole message that was pasted.
 * @param {App} app
 * @returns {HTMLElement}
 */
function joinForm(app) {
  const input = el("input", {
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "K7QM-2XPD",
  });
  const join = () => {
    const { id, code } = findRoom(input.value);
    const tournament = /\/t\/([\w-]+)/.exec(input.value)?.[1];
    if (tournament) return app.go(app.api.tournamentLink(tournament));
    app.go(app.api.link(id || "-") + (code ? `#${code}` : ""));
  };
  const element = form(join, el("label", { class: "field" }, "Room ID", input), el("button", {}, "Join"));
  element.classList.add("inline");
  return element;
}

/**
 * The room that a text names, and the code for a seat if there is one. A link's query and the words around a link or
 * after `join` are dropped. Any other text is taken whole as an ID.
 * @param {string} text
 * @returns {{ id: string, code: string | undefined }}
 */
function findRoom(text) {
  const bare = text.replace(/\?[^#\s]*/g, "");
  const [, named = bare] = /\S*\/r\/(\S+)/.exec(bare) ?? /\bjoin\s+(\S+)/.exec(bare) ?? [];
  const [id, code] = named.replace(/[^\w#-]/g, "").split("#");
  return { id, code };
}
