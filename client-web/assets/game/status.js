/** @file The lines that say whose turn it is, how long the game still is, and what the last moves did. */

/** @import { Frame } from "../state/animation.js" */
/** @import { Room } from "../state/room.js" */
import { button, el, set, write } from "../views/dom.js";
import { isYou, playerName } from "../views/labels.js";
import { describeEvents } from "../views/sentences.js";
import { count, countdown, roundText } from "../views/text.js";

/** A headline, two sentences about moves, and advice that takes the place of one of them. */
export class Status {
  #turn = el("b");
  #facts = el("span", { class: "faint" });
  #lines = [el("p"), el("p")];
  #advice = el("p", { class: "advice", role: "status" });
  #returnButton;
  #room;

  /**
   * Builds the lines, empty.
   * @param {Room} room
   * @param {() => void} returnToGame Leaves an earlier position.
   */
  constructor(room, returnToGame) {
    this.#room = room;
    this.#returnButton = button("Back to the game", returnToGame, { class: "link" });
    this.headline = el("p", { class: "headline" }, this.#turn, this.#returnButton, this.#facts);
    this.element = el("div", { class: "status" }, this.headline, ...this.#lines, this.#advice);
  }

  /**
   * Shows the room as it stands.
   * @param {(Frame | undefined)[]} frames The one before the board's, and the board's.
   * @param {number | undefined} pastMoves How many moves the board shows, if that is an earlier position.
   * @param {string} advice
   */
  show(frames, pastMoves, advice) {
    const room = this.#room;
    const { state, game } = room;
    const isPast = pastMoves !== undefined;
    write(this.#turn, isPast ? `Move ${pastMoves} of ${state.moves}` : this.#standing());
    write(this.#facts, isPast ? "" : this.#describeFacts());
    write(this.#advice, advice);
    set(this.#turn, { "data-own": !isPast && isYou(room, state.to_move ?? -1) });
    set(this.#returnButton, { hidden: !isPast || Boolean(state.result) });
    set(this.headline, { hidden: Boolean(state.result) && !isPast });
    const clears = frames.map((frame) => Boolean(frame?.events.some(({ type }) => type === "even_cluster")));
    const sentences = frames.map((frame) => describeEvents(frame?.events ?? [], room));
    if (state.abortable && !clears[0]) sentences[0] = game.goal ?? "";
    if (state.tournament && state.moves < 2) sentences[0] = `${roundText(state.tournament)}.`;
    // There is room for two lines, and a clear matters more than a plain move.
    if (advice) sentences[clears[0] && !clears[1] ? 1 : 0] = "";
    if (state.result && !isPast) sentences.fill("", 0, clears[1] ? 1 : 2);
    this.#lines.forEach((line, index) => {
      write(line, sentences[index]);
      set(line, { "data-clear": clears[index], class: index === 0 && !state.abortable && "faint" });
    });
  }

  /**
   * Whose turn it is, or that the game has not begun.
   * @returns {string}
   */
  #standing() {
    const room = this.#room;
    const mover = room.state.to_move;
    if (mover === null) return "Waiting for an opponent";
    return isYou(room, mover) ? "Your turn" : `${playerName(room, mover)} to move`;
  }

  /**
   * How long is left for the first move or of the game, and who watches.
   * @returns {string}
   */
  #describeFacts() {
    const { state, game, presence, seats, arrived } = this.#room;
    const abortIn = state.clock?.abort_in_ms;
    const isOpenEnded = game.agree_after && (state.moves < 2 || state.moves >= game.agree_after);
    const facts = [];
    if (typeof abortIn === "number") {
      const left = countdown(abortIn - (performance.now() - arrived.state));
      facts.push(state.tournament ? `${left} to move, or forfeit` : `${left} for the first move`);
    } else if (state.to_move !== null && state.turns) {
      facts.push(`${count(state.turns - Math.floor(state.moves / 2), "turn")} left`);
    } else if (state.to_move !== null && isOpenEnded) facts.push("usually ends by agreement");
    if (presence?.watchers) facts.push(`${presence.watchers} watching`);
    else if (seats.length === 0) facts.push("watching");
    return facts.join(" · ");
  }
}
