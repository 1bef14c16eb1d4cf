/** @file Gets the player's attention, by the tab's title and by sounds, for what needs an answer. */

/** @import { Event } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Change, Room } from "../state/room.js" */
import { readAbsence, readClock } from "../state/clocks.js";
import { isSearch } from "../state/quick-terms.js";
import { isYou, playerName } from "../views/labels.js";
import { describeOffer } from "../views/sentences.js";

/** A room's title and sounds. Each piece of news sounds once, when it first appears in the title. */
export class Alerts {
  /** @type {Set<string>} Arrivals and chat, which stay in the title until the player next touches the page. */
  #unseen = new Set();
  /** @type {string[]} */
  #questions = [];
  #wasLow = false;
  #hadEnded;
  #app;
  #room;

  /**
   * Follows a room. A game that is over already makes no sound.
   * @param {App} app
   * @param {Room} room
   */
  constructor(app, room) {
    const { signal } = room;
    this.#app = app;
    this.#room = room;
    this.#hadEnded = Boolean(room.state.result);
    const markSeen = () => {
      this.#unseen.clear();
      this.show();
    };
    for (const type of ["pointerdown", "keydown", "focus"]) addEventListener(type, markSeen, { signal });
    room.on((change) => this.#handleChange(change), signal);
    if (room.state.status === "playing" && room.state.abortable && isSearch(room.cameBy)) app.sounds.play("notice");
  }

  /**
   * Sounds a move, as it reaches the board.
   * @param {Event[]} events
   */
  soundMove(events) {
    this.#app.sounds.play(events.some(({ type }) => type === "even_cluster") ? "clear" : "move");
  }

  /** Brings the title up to date, and sounds a new question, low time, or the end. */
  show() {
    const room = this.#room;
    const { state, seats, ownTurn, game } = room;
    const questions = this.#openQuestions();
    const clock = ownTurn === undefined ? undefined : readClock(room, ownTurn);
    const isLow = Boolean(clock?.isRunning && clock.isLow);
    if (questions.some((text) => !this.#questions.includes(text))) this.#app.sounds.play("notice");
    if (isLow && !this.#wasLow) this.#app.sounds.play("lowTime");
    if (state.result && !this.#hadEnded) this.#app.sounds.play("end");
    this.#questions = questions;
    this.#hadEnded = Boolean(state.result);
    if (clock) this.#wasLow = isLow;
    const turn = seats.length === 1 && ownTurn !== undefined ? [isLow ? "Your turn, low on time" : "Your turn"] : [];
    this.#app.title.show([...questions, ...this.#unseen, ...turn], game.title);
  }

  /**
   * What waits for the player's answer: the opponent's offers, and what may be done about their absence.
   * @returns {string[]}
   */
  #openQuestions() {
    const room = this.#room;
    const absence = readAbsence(room);
    const offers = room.state.offers.filter(({ seat }) => isYou(room, 1 - seat));
    const questions = offers.map((offer) => describeOffer(offer, room).slice(0, -1)).filter(Boolean);
    if (absence && absence.ms <= 0) {
      questions.push(absence.action === "claim" ? "You can claim the win" : "You can start the clocks");
    }
    return questions;
  }

  /**
   * Notes the opponent's arrival and their chat, also if they came while the link was down.
   * @param {Change} change
   */
  #handleChange(change) {
    const room = this.#room;
    if (!("before" in change) || room.seats.length !== 1) return;
    const other = 1 - room.seats[0];
    const hasSpoken = room.chat.some(({ seat, seq }) => seat === other && seq > change.before.seq);
    if (!change.before.players[other] && room.state.players[other]) this.#add(`${playerName(room, other)} has joined`);
    if (hasSpoken && !this.#app.store.get("muted")) this.#add("New message");
  }

  /**
   * Sounds a piece of news, and keeps it for the title.
   * @param {string} news
   */
  #add(news) {
    this.#unseen.add(news);
    this.#app.sounds.play("notice");
  }
}
