/** @file The study board's first page: a new board for each game, and the ways to open a game or a position. */

/** @import { Description } from "protocol" */
/** @import { App } from "../app.js" */
import { button, el, write } from "../views/dom.js";
import { choice, form } from "../views/fields.js";
import { fileButton } from "../views/open-file.js";
import { sampleBoard } from "../views/picture.js";
import { goTo } from "./address.js";
import { openText } from "./opening.js";
import { emptyDraft } from "./setup-page.js";

/**
 * Builds the page.
 * @param {App} app
 * @param {string} [notice] Why this page is shown in place of another.
 * @returns {HTMLElement}
 */
export function startPage(app, notice) {
  const setUp = () => goTo(app, { draft: emptyDraft(app.games[0]) });
  app.title.show([], "Study board");
  return el(
    "section",
    { class: "card study-card" },
    el("h1", {}, "Study board"),
    el(
      "p",
      { class: "faint" },
      "Try moves for both sides, and see what the computer makes of each. Nothing is stored on the server.",
    ),
    notice && el("p", { class: "notice", role: "status" }, notice),
    el("h2", {}, "Start a board"),
    el("div", { class: "new-boards" }, ...app.games.map((game) => newBoard(app, game))),
    button("Set up a position", setUp),
    el("h2", {}, "Open a game or a position"),
    pasteForm(app),
  );
}

/**
 * The link to a game's starting position, with the turn limit of its usual match.
 * @param {App} app
 * @param {Description} game
 * @returns {HTMLElement}
 */
function newBoard(app, game) {
  const href = app.api.page(`study#game=${game.game}${game.match_turns ? `&turns=${game.match_turns}` : ""}`);
  return el("a", { class: "button", href }, sampleBoard(game), game.title);
}

/**
 * The form that opens pasted text, or a file.
 * @param {App} app
 * @returns {HTMLElement}
 */
function pasteForm(app) {
  const text = el("textarea", {
    rows: 3,
    required: true,
    spellcheck: "false",
    autocapitalize: "none",
    placeholder: "f5d6c3d3c4…",
  });
  // Other programs' transcripts and positions, which name no game, are for classic Othello alone.
  const game = choice(
    "Game, if the text names none",
    app.games.map(({ game, title }) => [game, title]),
    "othello-8",
  );
  const problem = el("p", { class: "problem", role: "alert" });
  const open = () => openText(app, text.value, game.select.value).catch(({ message }) => write(problem, message));
  text.addEventListener("input", () => write(problem, ""));
  const buttons = el(
    "p",
    { class: "row" },
    el("button", { class: "primary" }, "Open the text"),
    ...fileButton(app, () => game.select.value),
  );
  return form(
    open,
    el("label", { class: "field" }, "Moves, a position, a link or a room's ID", text),
    problem,
    game.label,
    buttons,
  );
}
