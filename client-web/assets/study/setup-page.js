/** @file Setting up a position, by placing pieces or by pasting one. The server says whether the rules allow it. */

/** @import { Description, Line, LinePage, Square } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Draft } from "./address.js" */
import { Board } from "../game/board.js";
import { button, el, set, write } from "../views/dom.js";
import { choice, form } from "../views/fields.js";
import { icon } from "../views/icons.js";
import { pieceIcon } from "../views/picture.js";
import { count } from "../views/text.js";
import { rewrite } from "./address.js";
import { askPositions } from "./requests.js";
import { sideName } from "./words.js";

/**
 * An empty board of a game, with the first seat to move.
 * @param {Description} game
 * @returns {Draft}
 */
export function emptyDraft({ game, rows, columns, match_turns: turns }) {
  return { game, board: rows.map(() => ".".repeat(columns.length)), seat: 0, turns };
}

/** The page. Its position is kept in the history entry, so a reload or a return finds it as it was. */
export class SetupPage {
  /** The mark that a square gets: `x`, `o`, or `.` to empty it. */
  #brush = "x";
  #problem = el("p", { class: "problem", role: "alert" });
  #signal;
  #app;
  #draft;
  #game;
  #board;
  #mover;

  /**
   * Builds the page.
   * @param {App} app
   * @param {Draft} draft
   * @param {AbortSignal} signal Aborted when the page is left.
   */
  constructor(app, draft, signal) {
    const game = app.games.find((it) => it.game === draft.game) ?? app.games[0];
    this.#app = app;
    this.#signal = signal;
    this.#draft = draft;
    this.#game = game;
    this.#board = new Board(game, { choose: (square) => this.#paint(square), select: () => undefined });
    this.#mover = choice(
      "To move",
      [0, 1].map((seat) => [String(seat), sideName(game, seat)]),
    );
    this.#mover.select.addEventListener("change", () => this.#change({ seat: this.#mover.select.selectedIndex }));
    const finish = el(
      "p",
      { class: "row" },
      button("Study this position", () => this.#finish(), { class: "primary" }),
      button("Cancel", () => history.back()),
    );
    const controls = el(
      "div",
      { class: "setup-controls" },
      this.#brushes(),
      this.#problem,
      finish,
      el("h1", {}, "Set up a position"),
      ...this.#options(),
      this.#pasteForm(),
    );
    this.element = el(
      "div",
      { class: "game-page setup" },
      el("div", { class: "stage" }, this.#board.element),
      el("div", { class: "panel" }, controls),
    );
    app.title.show([], `Set up · ${game.title}`);
    this.#change({});
  }

  /**
   * The buttons that choose what a square gets, beside the choice of the side to move.
   * @returns {HTMLElement}
   */
  #brushes() {
    const brushes = [..."xo."].map((mark, seat) => {
      const [picture, label] =
        mark === "." ? [icon("cross"), "Erase"] : [pieceIcon(this.#game, seat), sideName(this.#game, seat)];
      const click = () => {
        this.#brush = mark;
        for (const other of brushes) set(other, { "aria-pressed": String(other === brushes[seat]) });
      };
      return el("button", { type: "button", "aria-pressed": String(mark === this.#brush), click }, picture, label);
    });
    return el(
      "div",
      { class: "brushes" },
      el("div", { role: "group", "aria-label": "What to place" }, ...brushes),
      this.#mover.label,
    );
  }

  /**
   * The rows for the game and the turns that are left, and for starting afresh.
   * @returns {HTMLElement[]}
   */
  #options() {
    const app = this.#app;
    const { turns } = this.#draft;
    const games = choice(
      "Game",
      app.games.map(({ game, title }) => [game, title]),
      this.#game.game,
    );
    games.select.addEventListener("change", () => {
      rewrite({ draft: emptyDraft(app.games[games.select.selectedIndex]) });
      app.addEventListener(
        "page-shown",
        () => app.main.querySelector(/** @type {"select"} */ ("select[aria-label=Game]"))?.focus(),
        { once: true },
      );
      app.route();
    });
    const numbers = [...new Set([1, 2, 3, 5, 10, ...app.presets.turns, turns || 1])].sort((a, b) => a - b);
    const limit = choice(
      "Turns left",
      [["", "No limit"], ...numbers.map((it) => [String(it), `${count(it, "turn")} each`])],
      String(turns),
    );
    limit.select.addEventListener("change", () => this.#change({ turns: Number(limit.select.value) || null }));
    const clear = button("Empty the board", () => this.#change({ board: emptyDraft(this.#game).board }));
    return [
      el("div", { class: "options" }, games.label, limit.label),
      el(
        "p",
        { class: "row" },
        clear,
        button("Usual start", () => this.#load(null)),
      ),
    ];
  }

  /**
   * The form that puts a pasted position on the board.
   * @returns {HTMLElement}
   */
  #pasteForm() {
    const input = el("input", { required: true, spellcheck: "false", autocapitalize: "none", autocomplete: "off" });
    const element = form(
      () => this.#load(input.value),
      el("label", { class: "field" }, "Paste a position", input),
      el("button", {}, "Place"),
    );
    element.classList.add("inline");
    return element;
  }

  /**
   * Puts the chosen piece on a square, or takes it off if it is already there.
   * @param {Square} square
   */
  #paint([row, column]) {
    const marks = [...this.#draft.board[row]];
    marks[column] = marks[column] === this.#brush ? "." : this.#brush;
    this.#change({ board: this.#draft.board.with(row, marks.join("")) });
  }

  /**
   * Changes the position, and shows it.
   * @param {Partial<Draft>} change
   */
  #change(change) {
    const draft = (this.#draft = { ...this.#draft, ...change });
    this.#board.show({ board: draft.board, last: null });
    this.#mover.select.selectedIndex = draft.seat;
    write(this.#problem, "");
    rewrite({ draft });
  }

  /**
   * Puts a position on the board, as the server reads it.
   * @param {string | null} start Its text, or null for the game's usual start.
   */
  async #load(start) {
    const state = (await this.#check({ start }))?.positions[0].state;
    if (!state) return;
    this.#change({ board: state.board, seat: state.to_move ?? 0 });
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  /** Opens the position on the study board, if the rules allow it. */
  async #finish() {
    const { board, seat, turns } = this.#draft;
    const page = await this.#check({ start: `${board.join("/")} ${"xo"[seat]}`, turns });
    if (page) this.#app.go(this.#app.api.page(page.link));
  }

  /**
   * Has the server read a position, and shows the reason if it is refused.
   * @param {Pick<Line, "start" | "turns">} start
   * @returns {Promise<LinePage | undefined>}
   */
  async #check(start) {
    try {
      const page = await askPositions(this.#app.api, { game: this.#game.game, moves: [], ...start }, 0);
      return this.#signal.aborted ? undefined : page;
    } catch (error) {
      write(this.#problem, /** @type {Error} */ (error).message);
      this.#problem.scrollIntoView({ block: "nearest" });
      return undefined;
    }
  }
}
