/** @file A room's page: it hears the room's news, and has each part show what has changed. */

/** @import { Event, Square } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { News, Room } from "../state/room.js" */
/** @import { Scene } from "../state/stage.js" */
import { MoveList } from "../state/history.js";
import { Stage, sceneOf } from "../state/stage.js";
import { button, el, set, write } from "../views/dom.js";
import { count, ending, playerName, squareName, tell, terms } from "../views/words.js";
import { Actions } from "./actions.js";
import { AnalysisCard } from "./analysis.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import { handoff, invitation } from "./invite.js";
import { Players } from "./players.js";
import { Review } from "./review.js";

/** The board, and everything beside it. */
export class GamePage {
  #banner = el("p", { class: "banner", role: "alert" });
  #turn = el("b");
  #facts = el("span", { class: "faint" });
  #return = button("Back to the game", () => this.#look(Infinity), { class: "link" });
  /** The last two moves in words, so that a reply never hides the move before it. */
  #news = [el("p", { class: "faint" }), el("p")];
  #remark = el("p", { class: "remark", role: "status" });
  #spoken = el("div", { class: "unseen", "aria-live": "polite" });
  /** @type {{ moves: number, scene?: Scene } | undefined} The earlier position that is being looked at. */
  #past;
  /** @type {Event[] | undefined} The events that the news last told. */
  #told;
  #wasOwnTurn;
  #app;
  #room;
  #stage;
  #list;
  #parts;

  /**
   * Builds the page, and follows the room until the client leaves it.
   * @param {App} app
   * @param {Room} room
   */
  constructor(app, room) {
    const { signal } = room;
    const redraw = () => signal.aborted || this.#show();
    this.#app = app;
    this.#room = room;
    this.#wasOwnTurn = room.ownTurn !== undefined;
    this.#stage = new Stage(room.state, redraw);
    this.#list = new MoveList(app.api, room, redraw);
    const review = () => this.#look(0).then(() => parts.review.focus());
    const parts = (this.#parts = {
      board: new Board(room.game, {
        choose: (square) => this.#choose(square),
        select: (square) => this.#select(square),
      }),
      players: new Players(room),
      actions: new Actions(app, room, review),
      review: new Review(room.game, (moves) => this.#look(moves)),
      analysis: new AnalysisCard(
        app.api,
        room,
        (moves) => this.#look(moves),
        () => this.#playOn(),
      ),
      chat: new Chat(room, app.store),
      invitation: room.state.status === "waiting" && room.seats.length > 0 ? invitation(app.api, room) : undefined,
    });
    const warning = "This browser blocks storage, so your seat will not be remembered. Keep this page open.";
    const isForgetful = !app.store.isLasting && room.seats.length > 0;
    const status = el(
      "div",
      { class: "status" },
      el("p", { class: "row" }, this.#turn, this.#return, this.#facts),
      ...this.#news,
      this.#remark,
    );
    const heading = el("h1", {}, room.game.title, " ", el("small", {}, terms(room.state)));
    const top = el(
      "div",
      { class: "top" },
      heading,
      isForgetful && el("p", { class: "prompt" }, warning),
      parts.invitation,
      parts.players.element,
    );
    const side = el(
      "div",
      { class: "side" },
      ...parts.actions.notices,
      status,
      parts.actions.buttons,
      parts.review.element,
      parts.analysis.element,
      parts.chat.element,
      parts.actions.extras,
    );
    this.element = el("div", { class: "table" }, this.#banner, top, parts.board.element, side, this.#spoken);
    room.on((news) => this.#hear(news), signal);
    addEventListener("keydown", (event) => this.#step(event), { signal });
    this.#recall();
    this.#show();
  }

  /**
   * Takes the room's news.
   * @param {News} news
   */
  #hear(news) {
    const { state, game } = this.#room;
    if (news.type === "update") {
      const has = (/** @type {string} */ type) => news.events.some((event) => event.type === type);
      const words = tell(news.events, state, game);
      if (has("placed")) this.#stage.play(state, news.events);
      if (has("taken_back")) this.#stage.cut(state, news.events);
      if (has("placed") || has("taken_back")) this.#past = undefined;
      if (!has("chat")) write(this.#remark, has("declined") || has("resumed") ? words : "");
      const counts =
        has("placed") && `${game.pieces.map(({ colour }, seat) => `${colour} ${state.score[seat]}`).join(", ")}.`;
      this.#speak([
        words,
        counts,
        has("ended") && ending(state).join(" "),
        has("placed") && this.#isOwnTurn() && "Your turn.",
      ]);
    } else if (news.type === "back") {
      write(this.#remark, "");
      if (state.step !== news.before.step) this.#recall();
    } else if (news.type === "refused") write(this.#remark, news.message);
    else if (news.type === "hint") {
      this.#parts.board.suggest(news.square);
      write(this.#remark, `Hint: play ${squareName(game, news.square)}.`);
    } else if (news.type === "handoff") handoff(this.#app.api, this.#room, news.code);
    this.#show();
  }

  /** Shows the position at once, and then what its last move did, which was made out of sight. */
  async #recall() {
    const { id, state, signal } = this.#room;
    this.#past = undefined;
    this.#stage.cut(state, []);
    const last = state.moves > 0 && (await this.#app.api.position(id, state.moves).catch(() => undefined));
    if (!last || signal.aborted || this.#room.state.step !== state.step) return;
    this.#stage.cut(state, last.events);
    this.#show();
  }

  /** Has every part show the room as it stands. */
  #show() {
    const { state, game, lostAt, ownTurn } = this.#room;
    const { board, players, actions, review, chat, invitation } = this.#parts;
    const scene = this.#past?.scene ?? this.#stage.scene;
    const canMove = ownTurn !== undefined && !this.#past && !this.#stage.isBehind && !lostAt;
    board.show(scene, canMove ? { options: state.options, seat: ownTurn } : undefined);
    players.show(scene.score);
    actions.show(!this.#stage.isBehind);
    review.show(this.#list.moves, this.#past?.moves ?? state.moves, Boolean(state.result ?? this.#past));
    chat.show();
    if (state.status !== "waiting") invitation?.remove();
    write(this.#banner, lostAt ? "The connection is lost. Reconnecting… No move is lost." : "");
    this.#showStatus(scene);
    this.#app.attention.show(game.title, this.#isOwnTurn());
    if (this.#isOwnTurn() && !this.#wasOwnTurn) this.#app.attention.ring();
    this.#wasOwnTurn = ownTurn !== undefined;
  }

  /**
   * Says whose turn it is, how long the game still is, and what the moves on the board did.
   * @param {Scene} scene
   */
  #showStatus(scene) {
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
    set(this.#return, { hidden: !this.#past || Boolean(state.result) });
    if (scene.events === this.#told) return;
    const words = tell(scene.events, state, game) || (state.moves === 0 ? (game.opening ?? "") : "");
    write(this.#news[0], this.#past || !this.#told?.length ? "" : (this.#news[1].textContent ?? ""));
    write(this.#news[1], words);
    this.#told = scene.events;
  }

  /**
   * Plays a square. While a move is still playing out, or an earlier one is shown, it only returns to the present.
   * @param {Square} square
   */
  #choose(square) {
    const { state, seats } = this.#room;
    write(this.#remark, "");
    if (state.result || seats.length === 0) return;
    if (!this.#stage.isBehind && !this.#past) return this.#room.send({ type: "move", step: state.step, square });
    this.#stage.skip();
    this.#look(Infinity);
  }

  /**
   * Says what a second tap will do.
   * @param {Square} square
   */
  #select(square) {
    const clears = this.#room.state.options[square[0]][square[1]] === "!";
    write(
      this.#remark,
      `Tap ${squareName(this.#room.game, square)} again to play it.${clears ? " It would clear your own cluster." : ""}`,
    );
  }

  /**
   * Shows the position after so many moves, or at the last of them the game itself.
   * @param {number} moves
   */
  async #look(moves) {
    const { id, state, signal } = this.#room;
    const past = moves < state.moves ? { moves: Math.max(0, moves), scene: this.#past?.scene } : undefined;
    this.#past = past;
    this.#show();
    if (!past) return;
    this.#parts.analysis.start();
    try {
      const position = await this.#app.api.position(id, past.moves);
      if (this.#past !== past || signal.aborted) return;
      past.scene = sceneOf(position.state, position.events);
      this.#speak([tell(position.events, state, this.#room.game)]);
    } catch (error) {
      if (this.#past !== past || signal.aborted) return;
      this.#past = undefined;
      write(this.#remark, /** @type {Error} */ (error).message);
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
      write(this.#remark, /** @type {Error} */ (error).message);
    }
  }

  /**
   * Steps through the game with the arrow keys, wherever they mean nothing else.
   * @param {KeyboardEvent} event
   */
  #step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target instanceof Element && event.target.closest("input, select, dialog, [role=grid]");
    if (by && !isTaken && !event.altKey && !event.metaKey)
      this.#look((this.#past?.moves ?? this.#room.state.moves) + by);
  }

  /**
   * Tells a screen reader. Sentences are added rather than replaced, so that a quick reply cuts none short.
   * @param {unknown[]} parts
   */
  #speak(parts) {
    const KEPT = 4;
    const words = parts.filter(Boolean).join(" ");
    if (words) this.#spoken.append(el("p", {}, words));
    if (this.#spoken.children.length > KEPT) this.#spoken.firstChild?.remove();
  }

  /**
   * Whether the one seat that is played from here is to move.
   * @returns {boolean}
   */
  #isOwnTurn() {
    return this.#room.seats.length === 1 && this.#room.ownTurn !== undefined;
  }
}
