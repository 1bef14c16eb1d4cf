/** @file What a player can do besides moving. */

/** @import { Level, Proposal } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Change, Room } from "../state/room.js" */
import { chooseLevel } from "../state/levels.js";
import { confirm } from "../views/dialog.js";
import { button, el, set, write } from "../views/dom.js";
import { icon, tool } from "../views/icons.js";
import { isYou, playerName } from "../views/labels.js";
import { levelName } from "../views/text.js";

/** @typedef {{ control: HTMLElement, applies: () => unknown, isBlocked?: () => unknown }} Control */

/** One large button for the obvious next step, if there is one, and small ones for the rest that apply. */
export class Actions {
  /** @type {Control[]} */
  #controls;
  /** @type {Map<Proposal, number>} The step at which the server takes no more of an offer. */
  #spentAt = new Map();
  /** @type {Level | undefined} The level above the computer's, if the server has one. */
  #nextLevel;
  #nextLevelButton = button("", () => this.#playNextLevel(), { class: "primary" });
  /** @type {{ dialog: HTMLDialogElement, applies: () => unknown } | undefined} The latest question before an action. */
  #question;
  #rematchButton = button("Rematch", () => this.#propose("rematch"));
  #app;
  #room;

  /**
   * Builds every control.
   * @param {App} app
   * @param {Room} room
   * @param {() => void} review Opens the game on the study board.
   */
  constructor(app, room, review) {
    this.#app = app;
    this.#room = room;
    this.#controls = [...this.#nextSteps(review), ...this.#tools()];
    this.element = el("div", { class: "actions" }, ...this.#controls.map(({ control }) => control));
    room.on((change) => this.#handleChange(change), room.signal);
    this.#findNextLevel();
  }

  /** Shows the buttons that apply in the room's present state, and closes a question that no longer does. */
  show() {
    for (const { control, applies, isBlocked } of this.#controls) {
      set(control, { hidden: !applies(), disabled: Boolean(isBlocked?.()) });
    }
    set(this.#rematchButton, { class: this.#nextLevelButton.hidden ? "primary" : "secondary" });
    if (this.#question && !this.#question.applies()) this.#question.dialog.close();
  }

  /**
   * The controls for before and after the game.
   * @param {() => void} review
   * @returns {Control[]}
   */
  #nextSteps(review) {
    const app = this.#app;
    const room = this.#room;
    const isSeated = room.seats.length > 0;
    const isOver = () => room.state.result;
    const { player } = app.session;
    const isEligible = () =>
      room.state.invitation ? room.state.invitation.player === player : player || !room.state.rated;
    const { tournament } = room.state;
    const standings = tournament ? app.api.tournamentLink(tournament.id) : undefined;
    const canRematch = () =>
      !tournament && isSeated && isOver() && !room.state.next_room && !room.state.players.includes(null);
    return [
      {
        control: button("Take the seat", () => app.seating.sit({ type: "join", room: room.id }), { class: "primary" }),
        applies: () => !isSeated && room.state.status === "waiting" && isEligible(),
      },
      {
        control: el("a", { class: "button primary", href: standings }, "Back to the standings"),
        applies: () => tournament && (isOver() || !isSeated),
      },
      { control: this.#nextLevelButton, applies: () => this.#nextLevel && isYou(room, isOver()?.winner ?? -1) },
      {
        control: this.#rematchButton,
        applies: () => canRematch() && room.state.offers.length === 0,
        isBlocked: () => !this.#mayOffer("rematch"),
      },
      {
        control: button("Go to the rematch", () => room.followRematch(), { class: "primary" }),
        applies: () => room.state.next_room,
      },
      { control: tool("graph", "Review", review), applies: () => isOver() && room.state.moves },
      {
        control: el("a", { class: "button tool", href: app.api.base.href }, icon("plus"), "New game"),
        applies: () => isOver() && !tournament,
      },
    ];
  }

  /**
   * The controls for a game that is being played.
   * @returns {Control[]}
   */
  #tools() {
    const room = this.#room;
    const isPractice = room.seats.length > 1 || room.state.players.some((player) => player?.kind === "computer");
    const isPlaying = () => room.seats.length > 0 && room.state.status === "playing";
    const isAbortable = () => room.seats.length > 0 && room.state.abortable && !room.isSearching;
    const asking = (/** @type {() => unknown} */ applies, /** @type {() => HTMLDialogElement} */ open) => () => {
      this.#question = { dialog: open(), applies };
    };
    const offerEnd = asking(isPlaying, () =>
      confirm("Offer to end the game now, and count?", "Offer to end", () => this.#propose("end")),
    );
    const abort = asking(isAbortable, () =>
      confirm("Call the game off? Nobody wins.", "Abort", () => room.act({ type: "abort" }), "danger"),
    );
    const resign = asking(isPlaying, () => this.#confirmResignation());
    return [
      {
        control: tool("hint", "Hint", () => room.ask({ type: "hint", step: room.state.step })),
        applies: () => isPlaying() && isPractice && this.#app.study?.evaluates !== false,
        isBlocked: () => room.ownTurn === undefined,
      },
      {
        control: tool("back", "Take back", () => this.#propose("takeback")),
        applies: () => isPlaying() && !room.state.rated && !room.state.tournament,
        isBlocked: () => room.state.moves === 0 || !this.#mayOffer("takeback"),
      },
      { control: tool("end", "End and count", offerEnd), applies: isPlaying, isBlocked: () => !this.#mayOffer("end") },
      { control: tool("cross", "Abort", abort), applies: isAbortable },
      {
        control: tool("flag", "Resign", resign, "risky"),
        applies: isPlaying,
        // At one device the mover resigns, and until a pending move is answered it is not known who that is.
        isBlocked: () => room.seats.length > 1 && room.pendingMove,
      },
    ];
  }

  /**
   * Asks before resigning. At one device the question names the player who resigns, which is the one to move.
   * @returns {HTMLDialogElement}
   */
  #confirmResignation() {
    const room = this.#room;
    const resign = () => room.act({ type: "resign" });
    if (room.seats.length === 1) return confirm("Resign, and lose the game?", "Resign", resign, "danger");
    const mover = room.ownTurn ?? 0;
    const [loser, winner] = [mover, 1 - mover].map((seat) => playerName(room, seat));
    return confirm(`${loser} resigns, and ${winner} wins?`, `Resign as ${loser}`, resign, "danger");
  }

  /**
   * Makes an offer in the present position.
   * @param {Proposal} what
   */
  #propose(what) {
    this.#room.act({ type: "offer", what, step: this.#room.state.step });
  }

  /**
   * Whether an offer is worth making: it is not open, and the server has not ruled it out in this position.
   * @param {Proposal} what
   * @returns {boolean}
   */
  #mayOffer(what) {
    const { state, seats } = this.#room;
    const isOpen = state.offers.some((offer) => offer.what === what && seats.includes(offer.seat));
    return !isOpen && this.#spentAt.get(what) !== state.step;
  }

  /**
   * Notes an offer that the server refused as a repeat.
   * @param {Change} change
   */
  #handleChange(change) {
    const { state } = this.#room;
    if (change.type !== "refused" || change.code !== "already_offered" || change.action?.type !== "offer") return;
    if (this.#mayOffer(change.action.what)) this.#spentAt.set(change.action.what, state.step);
  }

  /** Finds the level above the computer's, in a game against it. */
  #findNextLevel() {
    const { levels } = this.#app.presets;
    const index = levels.findIndex((level) => this.#room.state.players.some((player) => player?.level === level));
    this.#nextLevel = index < 0 ? undefined : levels[index + 1];
    write(this.#nextLevelButton, this.#nextLevel ? `Next level: ${levelName(this.#nextLevel)}` : "");
  }

  /** Starts the same kind of game one level up, and remembers that level. */
  #playNextLevel() {
    const { game, turns, clock } = this.#room.state;
    const level = /** @type {Level} */ (this.#nextLevel);
    const control = clock && { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms };
    chooseLevel(this.#app.store, game, level);
    this.#app.seating.sit({ type: "create", game, turns, clock: control, opponent: "computer", level });
  }
}
