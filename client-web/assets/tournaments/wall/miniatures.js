/** @file The latest round's games as small live boards, each with its players, their pieces and their clocks. */

/** @import { Description, GameSummary, Pairing } from "protocol" */
/** @import { App } from "../../app.js" */
/** @import { Following } from "../following.js" */
import { el, set, sync, write } from "../../views/dom.js";
import { Picture, pieceIcon } from "../../views/picture.js";
import { isForfeit } from "../../views/sentences.js";
import { countdown, time } from "../../views/text.js";
import { resultNote, resultText } from "../words.js";

/**
 * One board of the round. The two subscriptions hold different boards, so it may lack its pairing or its game.
 * @typedef {{ number: number, names: string[], pairing?: Pairing, game?: GameSummary }} Board
 */

/** The list of boards. Its clocks run on between messages, and stand still while the server is out of reach. */
export class Miniatures {
  element = el("ul", { class: "miniatures", "aria-label": "Boards" });
  /** @type {WeakMap<Element, Miniature>} */
  #miniatures = new WeakMap();
  #arrivedAt = 0;
  #description;
  #following;

  /**
   * Starts empty.
   * @param {App} app
   * @param {Following} following
   * @param {AbortSignal} signal Stops the clocks.
   */
  constructor(app, following, signal) {
    const TICK_MS = 250;
    const ticker = setInterval(() => following.isConnected && this.#showClocks(), TICK_MS);
    this.#description = /** @type {Description} */ (app.games.find(({ game }) => game === following.tournament.game));
    this.#following = following;
    signal.addEventListener("abort", () => clearInterval(ticker));
  }

  /**
   * Shows the latest round's pairings with their games.
   * @param {GameSummary[]} games
   * @param {number} arrivedAt When the games came. Their times count from then.
   * @returns {boolean} Whether any board was added or removed.
   */
  show(games, arrivedAt) {
    const { round, rounds } = this.#following.tournament;
    const current = games.filter(({ tournament }) => tournament?.round === round);
    const boards = boardsOf(rounds.at(-1)?.pairings ?? [], current);
    let isChanged = boards.length !== this.element.children.length;
    sync(
      this.element,
      boards,
      ({ number }) => `${round} ${number}`,
      (board) => {
        const miniature = new Miniature(this.#description, board);
        isChanged = true;
        this.#miniatures.set(miniature.element, miniature);
        return miniature.element;
      },
    );
    boards.forEach((board, index) => this.#miniatures.get(this.element.children[index])?.show(board));
    this.#arrivedAt = arrivedAt;
    if (this.#following.isConnected) this.#showClocks();
    return isChanged;
  }

  /** Brings every board's clocks up to the present. */
  #showClocks() {
    const elapsed = performance.now() - this.#arrivedAt;
    for (const child of this.element.children) this.#miniatures.get(child)?.showClocks(elapsed);
  }
}

/**
 * Every board that either list holds, in order.
 * @param {Pairing[]} pairings
 * @param {GameSummary[]} games
 * @returns {Board[]}
 */
function boardsOf(pairings, games) {
  /** @type {Map<number, Board>} */
  const boards = new Map(pairings.map((it) => [it.board, { number: it.board, names: it.players, pairing: it }]));
  for (const game of games) {
    const number = game.tournament?.board ?? 0;
    boards.set(number, { number, names: game.players.map((it) => it?.name ?? ""), ...boards.get(number), game });
  }
  return [...boards.values()].sort((a, b) => a.number - b.number);
}

/** One small board under its two players, the opener first. A result lies over it. */
class Miniature {
  #result = el("b");
  #note = el("span");
  #name = el("span", { class: "board-name" });
  #banner = el("p", { class: "banner" }, this.#name, " ", this.#result, " ", this.#note);
  /** @type {GameSummary | undefined} */
  #game;
  #isOver = false;
  #picture;
  #seats;

  /**
   * Builds the empty board with its players' names.
   * @param {Description} description
   * @param {Board} board
   */
  constructor(description, { number, names }) {
    this.#picture = new Picture(description, description.rows.length, description.columns.length);
    write(this.#name, `Board ${number}`);
    this.#seats = names.map((name, seat) => {
      const pieces = el("span", { class: "pieces" });
      const clock = el("span", { class: "time" });
      const line = el(
        "p",
        { class: "seat" },
        pieceIcon(description, seat),
        el("bdi", {}, name),
        " ",
        pieces,
        " ",
        clock,
      );
      return { line, pieces, clock };
    });
    const surface = el("div", { class: "surface" }, this.#picture.element, this.#banner);
    this.element = el("li", { "aria-label": `Board ${number}` }, this.#seats[0].line, this.#seats[1].line, surface);
  }

  /**
   * Shows the position, and the result if there is one.
   * @param {Board} board
   */
  show({ pairing, game }) {
    const outcome = pairing?.points ? pairing : game && outcomeOf(game);
    this.#game = game;
    this.#isOver = Boolean(outcome);
    if (game) this.#picture.show({ board: game.board, last: outcome ? null : game.last_move });
    this.#seats.forEach(({ line, pieces }, seat) => {
      write(pieces, String((outcome?.score ?? game?.score)?.[seat] ?? ""));
      set(line, { "data-won": outcome?.points?.[seat] === 1 });
    });
    write(this.#result, outcome ? resultText(outcome) : "");
    write(this.#note, outcome ? resultNote(outcome) : "");
    set(this.#name, { hidden: this.#isOver });
    set(this.#banner, { hidden: !outcome });
    set(this.element, { "data-over": this.#isOver });
  }

  /**
   * Shows both clocks. Until both players have moved they stand still, and the banner names the board and counts
   * down to a forfeit.
   * @param {number} elapsed The time since the game's message came.
   */
  showClocks(elapsed) {
    const { clocks_ms: clocks, time_left_ms: left, to_move: mover, moves = 0, days } = this.#game ?? {};
    const remaining = typeof left === "number" && !this.#isOver ? Math.max(0, left - elapsed) : undefined;
    const isOpening = moves < 2 && !days;
    this.#seats.forEach(({ clock }, seat) => {
      const isMoving = seat === mover && !this.#isOver;
      const ms = isMoving && !isOpening ? (remaining ?? clocks?.[seat]) : clocks?.[seat];
      write(clock, ms === undefined ? "" : time(ms).replace(/\.\d$/, ""));
      set(clock, { "data-running": isMoving });
    });
    if (this.#isOver) return;
    write(this.#note, isOpening && remaining !== undefined ? `Forfeit in ${countdown(remaining)}` : "");
    set(this.#banner, { hidden: !this.#note.textContent });
  }
}

/**
 * The result that a game's room shows, for a board whose pairing has none yet or is not in the subscription.
 * @param {GameSummary} game
 * @returns {Pick<Pairing, "points" | "score" | "forfeit" | "set"> | undefined}
 */
function outcomeOf(game) {
  const { result } = game;
  if (!result) return undefined;
  if (result.reason === "aborted") return { points: null, set: true };
  const first = result.winner === null ? 0.5 : 1 - result.winner;
  return { points: [first, 1 - first], forfeit: isForfeit(game) };
}
