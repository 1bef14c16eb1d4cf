/** @file A room's page: it listens for the room's changes, and has each part of the page show them. */

/** @import { Square } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Change, Room } from "../state/room.js" */
/** @import { Frame } from "../state/animation.js" */
import { Animation, frameOf } from "../state/animation.js";
import { MoveList } from "../state/move-list.js";
import { Premove } from "../state/premove.js";
import { Ratings } from "../state/ratings.js";
import { el, set } from "../views/dom.js";
import { describeEvents } from "../views/sentences.js";
import { squareName } from "../views/text.js";
import { about } from "./about.js";
import { Actions } from "./actions.js";
import { Alerts } from "./alerts.js";
import { Announcer } from "./announcer.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import { handoff, waitingCard } from "./invite.js";
import { Moves } from "./moves.js";
import { Naming } from "./naming.js";
import { Notices } from "./notices.js";
import { Players } from "./players.js";
import { Result } from "./result.js";
import { Status } from "./status.js";

/** The board, and everything beside it. */
export class GamePage {
  /** How often the countdowns of a timed game are brought up to date. */
  static #TICK_MS = 250;

  /** @type {{ moves: number, frame?: Frame } | undefined} The earlier position that is being looked at. */
  #past;
  /** A hint, or what the player's last tap on the board did. It lasts until the next move or tap. */
  #advice = "";
  #app;
  #room;
  #animation;
  #list;
  #ratings;
  #premove;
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
    this.#animation = new Animation(room.state, {
      revealed: (events) => signal.aborted || this.#parts.alerts.soundMove(events),
      changed: redraw,
    });
    this.#list = new MoveList(app.api, room, redraw);
    this.#ratings = new Ratings(app.api, room, redraw);
    this.#parts = this.#buildParts();
    this.element = this.#layOut();
    room.on((change) => this.#handleChange(change), signal);
    this.#premove = new Premove(room, (square, wouldClear) => {
      const why = wouldClear ? "it would clear your cluster" : "it is not legal now";
      this.#advise(`Premove ${squareName(room.game, square)} cancelled: ${why}.`);
    });
    addEventListener("keydown", (event) => this.#handleKey(event), { signal });
    const ticker = room.state.clock ? setInterval(() => this.#showCountdowns(), GamePage.#TICK_MS) : undefined;
    signal.addEventListener("abort", () => clearInterval(ticker));
    this.#showCurrent();
    this.#show();
  }

  /** Builds the parts, each with the functions by which it acts on the page. */
  #buildParts() {
    const app = this.#app;
    const room = this.#room;
    const go = (/** @type {number} */ moves) => this.#showMove(moves);
    const naming = new Naming(room, app.store);
    return {
      board: new Board(room.game, {
        choose: (square) => this.#choose(square),
        select: (square) => this.#select(square),
        cancel: () => this.#cancelPremove(),
      }),
      players: new Players(app, room, this.#ratings, (seat) => naming.ask(seat)),
      status: new Status(room, () => go(Infinity)),
      result: new Result(room, this.#ratings),
      notices: new Notices(room, app.store),
      actions: new Actions(app, room, () => this.#review()),
      moves: new Moves(room.game, go),
      chat: new Chat(app, room),
      alerts: new Alerts(app, room),
      announcer: new Announcer(room),
      waiting: room.state.status === "waiting" && room.seats.length > 0 ? waitingCard(app, room) : undefined,
      naming,
    };
  }

  /**
   * Puts the parts in three groups: the board, the panel of the players and their moves, and the cards beside those.
   * @returns {HTMLElement}
   */
  #layOut() {
    const { board, waiting, players, moves, status, result, notices, actions, ...rest } = this.#parts;
    const middle = [moves, status, result, notices, actions].map(({ element }) => element);
    const cards = [rest.naming, rest.chat].map(({ element }) => element);
    actions.element.append(rest.chat.button);
    return el(
      "div",
      { class: "game-page" },
      el("div", { class: "stage" }, board.element, waiting),
      el("div", { class: "panel" }, players.far, ...middle, players.near),
      el("div", { class: "side" }, about(this.#app, this.#room), ...cards),
      rest.announcer.element,
    );
  }

  /**
   * Updates the animation, the advice and the premove for one change in the room, and redraws.
   * @param {Change} change
   */
  #handleChange(change) {
    const { state, game } = this.#room;
    if ("before" in change && (state.step !== change.before.step || state.result)) this.#advice = "";
    if ("before" in change && state.step !== change.before.step) {
      this.#past = undefined;
      if (change.type === "reconnected") this.#showCurrent();
      else if (change.events.some(({ type }) => type === "placed")) this.#animation.play(state, change.events);
      else this.#animation.jumpTo(state, change.events);
    } else if (change.type === "hint") {
      this.#parts.board.suggest(change.square);
      this.#advice = `Hint: play ${squareName(game, change.square)}.`;
    } else if (change.type === "handoff") handoff(this.#app.api, this.#room, change.code);
    this.#premove.handleChange(change);
    this.#show();
  }

  /** Shows the current position with no animation, and then fetches and marks what its last move did. */
  async #showCurrent() {
    const { id, state, signal } = this.#room;
    this.#animation.jumpTo(state, []);
    const last = state.moves > 0 && (await this.#app.api.position(id, state.moves).catch(() => undefined));
    if (!last || signal.aborted || this.#room.state.step !== state.step) return;
    this.#animation.jumpTo(state, last.events);
    this.#show();
  }

  /** Has every part show the room as it stands. */
  #show() {
    const { state, seats, ownTurn, pendingMove } = this.#room;
    const { board, players, result, actions, moves, chat, naming, waiting } = this.#parts;
    const { isBehind, clearings } = this.#animation;
    const frame = this.#past?.frame ?? this.#animation.frame;
    const live = {
      seat: ownTurn ?? seats[0],
      options: ownTurn !== undefined && !pendingMove ? state.options : undefined,
      pending: pendingMove,
      premove: this.#premove.square,
      takesPremove: this.#premove.isPossible,
      isBehind,
      clearings,
    };
    board.show(frame, this.#past ? undefined : live);
    players.show(frame.score);
    result.show(!isBehind && clearings.length === 0);
    moves.show(this.#list.moves, this.#past?.moves ?? state.moves);
    for (const part of [actions, chat, naming]) part.show();
    if (state.status !== "waiting") waiting?.remove();
    set(this.element, { "data-status": state.status });
    this.#showCountdowns();
  }

  /** Has those parts show the room that also change as time passes. */
  #showCountdowns() {
    const { status, notices, alerts } = this.#parts;
    const { square, isKnownToClear } = this.#premove;
    const frames = this.#past ? [undefined, this.#past.frame] : [this.#animation.previous, this.#animation.frame];
    const premove = square && `Premove: ${squareName(this.#room.game, square)}.`;
    const advice =
      premove && `${premove} ${isKnownToClear ? "It may clear your cluster." : "Choose it again to cancel."}`;
    status.show(frames, this.#past?.moves, this.#advice || (advice ?? ""));
    notices.show();
    alerts.show();
  }

  /**
   * Plays a square, or makes it the premove. While an earlier position is shown, it only returns to the present one.
   * @param {Square} square
   */
  #choose(square) {
    const { state, seats, ownTurn, pendingMove } = this.#room;
    if (state.status !== "playing" || seats.length === 0) return;
    this.#advice = "";
    if (this.#past) this.#past = undefined;
    else if (this.#premove.isPossible) this.#premove.choose(square);
    else if (pendingMove) this.#advice = "Your move is on its way.";
    else if (ownTurn === undefined) this.#advice = "It is not your turn.";
    else {
      this.#animation.catchUp();
      this.#room.act({ type: "move", step: state.step, square });
    }
    this.#show();
  }

  /**
   * Tells the player what a second tap on the selected square will do.
   * @param {Square} square
   */
  #select(square) {
    const { state, game } = this.#room;
    const clears = !this.#premove.isPossible && state.options[square[0]][square[1]] === "!";
    this.#advise(`Tap ${squareName(game, square)} again to ${clears ? "clear your own cluster" : "play it"}.`);
  }

  /** Forgets the premove, if there is one. */
  #cancelPremove() {
    this.#premove.cancel();
    this.#show();
  }

  /**
   * Shows a line of advice under the board.
   * @param {string} advice
   */
  #advise(advice) {
    this.#advice = advice;
    this.#show();
  }

  /**
   * Shows the position after this many moves. With all the moves or more, it returns to the live game.
   * @param {number} moves
   */
  async #showMove(moves) {
    const { id, state, signal } = this.#room;
    const past = moves < state.moves ? { moves: Math.max(0, moves), frame: this.#past?.frame } : undefined;
    this.#past = past;
    this.#advise("");
    if (!past) return;
    try {
      const position = await this.#app.api.position(id, past.moves);
      if (this.#past !== past || signal.aborted) return;
      past.frame = frameOf(position.state, position.events);
      this.#parts.announcer.say([describeEvents(position.events, this.#room, true)]);
    } catch (error) {
      if (this.#past !== past || signal.aborted) return;
      this.#past = undefined;
      this.#advice = /** @type {Error} */ (error).message;
    }
    this.#show();
  }

  /** Goes to the study board: to the earlier position that is shown, or else to the start of the game. */
  #review() {
    const app = this.#app;
    app.guard.confirm(() => app.go(app.api.page(`study#room=${this.#room.id}&at=${this.#past?.moves ?? 0}`)));
  }

  /**
   * Cancels the premove with Escape. Steps through the game with the left and right arrows, unless the focused
   * element uses them.
   * @param {KeyboardEvent} event
   */
  #handleKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target instanceof Element && event.target.closest("input, select, dialog, [role=grid]");
    if (event.key === "Escape") this.#cancelPremove();
    if (by && !isTaken && !event.altKey && !event.metaKey) {
      this.#showMove((this.#past?.moves ?? this.#room.state.moves) + by);
    }
  }
}
