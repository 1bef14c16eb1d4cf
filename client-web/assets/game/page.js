/** @file A room's page: it listens for the room's changes, and has each part of the page show them. */

/** @import { Event, Square } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Change, Room } from "../state/room.js" */
/** @import { Frame } from "../state/animation.js" */
import { MoveList } from "../state/move-list.js";
import { Animation, frameOf } from "../state/animation.js";
import { button, el, set, write } from "../views/dom.js";
import { count, ending, playerName, squareName, describeEvents, terms } from "../views/text.js";
import { Actions } from "./actions.js";
import { AnalysisCard } from "./analysis.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import { handoff, invitation } from "./invite.js";
import { Notices } from "./notices.js";
import { Players } from "./players.js";
import { Review } from "./review.js";

/** The board, and everything beside it. */
export class GamePage {
  /** How often the countdowns of a timed game are brought up to date. */
  static #TICK_MS = 250;

  #turn = el("b");
  #facts = el("span", { class: "faint" });
  #returnButton = button("Back to the game", () => this.#showMove(Infinity), { class: "link" });
  /** The last two moves in words, so that a reply never hides the move before it. */
  #recentMoves = [el("p", { class: "faint" }), el("p")];
  #message = el("p", { class: "message", role: "status" });
  #announcements = el("div", { class: "visually-hidden", "aria-live": "polite" });
  /** @type {{ moves: number, frame?: Frame } | undefined} The earlier position that is being looked at. */
  #past;
  /** @type {Event[] | undefined} The events that `#recentMoves` last described. */
  #describedEvents;
  #wasOwnTurn;
  #app;
  #room;
  #animation;
  #list;
  #parts;

  /**
   * Builds the page, and follows the room until the client leaves it.
   * @param {App} app
   * @param {Room} room
   */
  constructor(app, room) {
    const { signal } = room;
    const redraw = () => {
      if (!signal.aborted) this.#show();
    };
    this.#app = app;
    this.#room = room;
    this.#wasOwnTurn = room.ownTurn !== undefined;
    this.#animation = new Animation(room.state, redraw);
    this.#list = new MoveList(app.api, room, redraw);
    const review = () => this.#showMove(0).then(() => parts.review.focus());
    const parts = {
      board: new Board(room.game, {
        choose: (square) => this.#choose(square),
        select: (square) => this.#select(square),
      }),
      notices: new Notices(room),
      players: new Players(room),
      actions: new Actions(app, room, review),
      review: new Review(room.game, (moves) => this.#showMove(moves)),
      analysis: new AnalysisCard(
        app.api,
        room,
        (moves) => this.#showMove(moves),
        () => this.#playOn(),
      ),
      chat: new Chat(room, app.store),
      invitation: room.state.status === "waiting" && room.seats.length > 0 ? invitation(app.api, room) : undefined,
    };
    this.#parts = parts;
    const warning = "This browser blocks storage, so your seat will not be remembered. Keep this page open.";
    const isSeatUnsaved = !app.store.isPersistent && room.seats.length > 0;
    const status = el(
      "div",
      { class: "status" },
      el("p", { class: "row" }, this.#turn, this.#returnButton, this.#facts),
      ...this.#recentMoves,
      this.#message,
    );
    const heading = el("h1", {}, room.game.title, " ", el("small", {}, terms(room.state)));
    const top = el(
      "div",
      { class: "top" },
      heading,
      isSeatUnsaved && el("p", { class: "prompt" }, warning),
      parts.invitation,
      parts.players.element,
    );
    const side = el(
      "div",
      { class: "side" },
      parts.actions.result,
      parts.notices.element,
      status,
      parts.actions.buttons,
      parts.review.element,
      parts.analysis.element,
      parts.chat.element,
      parts.actions.extras,
    );
    this.element = el("div", { class: "game-page" }, top, parts.board.element, side, this.#announcements);
    room.on((change) => this.#handleChange(change), signal);
    addEventListener("keydown", (event) => this.#handleKey(event), { signal });
    const ticker = room.state.clock ? setInterval(() => parts.notices.show(), GamePage.#TICK_MS) : undefined;
    signal.addEventListener("abort", () => clearInterval(ticker));
    this.#showCurrent();
    this.#show();
  }

  /**
   * Updates the animation, the messages and the announcements for one change in the room, and redraws.
   * @param {Change} change
   */
  #handleChange(change) {
    const { state, game } = this.#room;
    if (change.type === "update") {
      const has = (/** @type {string} */ type) => change.events.some((event) => event.type === type);
      const words = describeEvents(change.events, state, game);
      if (has("placed")) this.#animation.play(state, change.events);
      if (has("taken_back")) this.#animation.jumpTo(state, change.events);
      if (has("placed") || has("taken_back")) this.#past = undefined;
      if (!has("chat")) write(this.#message, has("declined") || has("resumed") ? words : "");
      const counts =
        has("placed") && `${game.pieces.map(({ colour }, seat) => `${colour} ${state.score[seat]}`).join(", ")}.`;
      this.#announce([
        words,
        counts,
        has("ended") && ending(state).join(" "),
        has("placed") && this.#isOwnTurn() && "Your turn.",
      ]);
    } else if (change.type === "reconnected") {
      write(this.#message, "");
      if (state.step !== change.before.step) this.#showCurrent();
    } else if (change.type === "hint") {
      this.#parts.board.suggest(change.square);
      write(this.#message, `Hint: play ${squareName(game, change.square)}.`);
    } else if (change.type === "handoff") handoff(this.#app.api, this.#room, change.code);
    this.#show();
  }

  /** Shows the current position with no animation, and then fetches and marks what its last move did. */
  async #showCurrent() {
    const { id, state, signal } = this.#room;
    this.#past = undefined;
    this.#animation.jumpTo(state, []);
    const last = state.moves > 0 && (await this.#app.api.position(id, state.moves).catch(() => undefined));
    if (!last || signal.aborted || this.#room.state.step !== state.step) return;
    this.#animation.jumpTo(state, last.events);
    this.#show();
  }

  /** Has every part show the room as it stands. */
  #show() {
    const { state, game, pendingMove, ownTurn } = this.#room;
    const { board, notices, players, actions, review, chat, invitation } = this.#parts;
    const frame = this.#past?.frame ?? this.#animation.frame;
    const canMove = ownTurn !== undefined && !this.#past && !this.#animation.isBehind && !pendingMove;
    board.show(frame, canMove ? { options: state.options, seat: ownTurn } : undefined);
    players.show(frame.score);
    actions.show(!this.#animation.isBehind);
    review.show(this.#list.moves, this.#past?.moves ?? state.moves, Boolean(state.result ?? this.#past));
    chat.show();
    if (state.status !== "waiting") invitation?.remove();
    notices.show();
    this.#showStatus(frame);
    this.#app.notifier.show(game.title, this.#isOwnTurn());
    if (this.#isOwnTurn() && !this.#wasOwnTurn) this.#app.notifier.playSound();
    this.#wasOwnTurn = ownTurn !== undefined;
  }

  /**
   * Says whose turn it is, how long the game still is, and what the moves on the board did.
   * @param {Frame} frame
   */
  #showStatus(frame) {
    const { state, game, presence, seats } = this.#room;
    const mover =
      state.to_move === null ? "" : this.#isOwnTurn() ? "Your turn" : `${playerName(state, state.to_move)} to move`;
    const standing = mover || (state.status === "waiting" ? "Waiting for an opponent" : "Game over");
    const isOpenEnded = game.agree_after && !state.turns && (state.moves < 2 || state.moves >= game.agree_after);
    const facts = [
      mover && state.turns && `${count(state.turns - Math.floor(state.moves / 2), "turn")} left`,
      mover && isOpenEnded && "usually ends by agreement",
      presence?.watchers ? `${presence.watchers} watching` : seats.length === 0 && "watching",
    ];
    write(this.#turn, this.#past ? `Move ${this.#past.moves} of ${state.moves}` : standing);
    write(this.#facts, facts.filter(Boolean).join(" · "));
    set(this.#turn, { "data-own": this.#isOwnTurn() && !this.#past });
    set(this.#returnButton, { hidden: !this.#past || Boolean(state.result) });
    if (frame.events === this.#describedEvents) return;
    const words = describeEvents(frame.events, state, game) || (state.moves === 0 ? (game.opening ?? "") : "");
    write(
      this.#recentMoves[0],
      this.#past || !this.#describedEvents?.length ? "" : (this.#recentMoves[1].textContent ?? ""),
    );
    write(this.#recentMoves[1], words);
    this.#describedEvents = frame.events;
  }

  /**
   * Plays a square. During an animation, or while an earlier move is shown, it only returns to the current position.
   * @param {Square} square
   */
  #choose(square) {
    const { state, seats } = this.#room;
    write(this.#message, "");
    if (state.result || seats.length === 0 || this.#room.pendingMove) return;
    if (!this.#animation.isBehind && !this.#past) return this.#room.act({ type: "move", step: state.step, square });
    this.#animation.skip();
    this.#showMove(Infinity);
  }

  /**
   * Tells the player what a second tap on the selected square will do.
   * @param {Square} square
   */
  #select(square) {
    const clears = this.#room.state.options[square[0]][square[1]] === "!";
    write(
      this.#message,
      `Tap ${squareName(this.#room.game, square)} again to play it.${clears ? " It would clear your own cluster." : ""}`,
    );
  }

  /**
   * Shows the position after this many moves. With all the moves or more, it returns to the live game.
   * @param {number} moves
   */
  async #showMove(moves) {
    const { id, state, signal } = this.#room;
    const past = moves < state.moves ? { moves: Math.max(0, moves), frame: this.#past?.frame } : undefined;
    this.#past = past;
    this.#show();
    if (!past) return;
    this.#parts.analysis.start();
    try {
      const position = await this.#app.api.position(id, past.moves);
      if (this.#past !== past || signal.aborted) return;
      past.frame = frameOf(position.state, position.events);
      this.#announce([describeEvents(position.events, state, this.#room.game)]);
    } catch (error) {
      if (this.#past !== past || signal.aborted) return;
      this.#past = undefined;
      write(this.#message, /** @type {Error} */ (error).message);
    }
    this.#show();
  }

  /** Starts a game against the computer from the position that is shown, with the side that is to move there. */
  async #playOn() {
    const { id, state, signal } = this.#room;
    const at = this.#past?.moves ?? state.moves;
    const level = state.players.find((player) => player?.level)?.level ?? "medium";
    const first = (this.#list.moves[at]?.seat ?? this.#room.seats[0]) === 1 ? "opponent" : "me";
    try {
      const record = await this.#app.api.record(id);
      if (!signal.aborted) this.#app.sit({ type: "create", record, at, opponent: "computer", first, level });
    } catch (error) {
      write(this.#message, /** @type {Error} */ (error).message);
    }
  }

  /**
   * Steps through the game with the left and right arrows, unless the focused element uses them.
   * @param {KeyboardEvent} event
   */
  #handleKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target instanceof Element && event.target.closest("input, select, dialog, [role=grid]");
    if (by && !isTaken && !event.altKey && !event.metaKey)
      this.#showMove((this.#past?.moves ?? this.#room.state.moves) + by);
  }

  /**
   * Announces text to a screen reader. Sentences are added rather than replaced, so that a quick reply cuts none short.
   * @param {unknown[]} parts
   */
  #announce(parts) {
    const KEPT = 4;
    const words = parts.filter(Boolean).join(" ");
    if (words) this.#announcements.append(el("p", {}, words));
    if (this.#announcements.children.length > KEPT) this.#announcements.firstChild?.remove();
  }

  /**
   * Whether this browser plays exactly one seat, and that seat is to move.
   * @returns {boolean}
   */
  #isOwnTurn() {
    return this.#room.seats.length === 1 && this.#room.ownTurn !== undefined;
  }
}
