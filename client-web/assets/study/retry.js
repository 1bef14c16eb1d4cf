/** @file Retrying mistakes: the board returns to each costly move of one player, and asks for a better one. */

/** @import { Square, Values, Verdict } from "protocol" */
/** @import { Study } from "./study.js" */
/** @import { MoveNode } from "./tree.js" */
import { squareName } from "../views/text.js";
import { forSeat } from "./evaluator.js";
import { isSameSquare } from "./tree.js";
import { figure, sideName } from "./words.js";

/** One run through a player's mistakes. */
export class Retry {
  /** @type {"asking" | "found" | "shown" | "done"} Where the present question stands, or that none is left. */
  stage = "asking";
  /** @type {Square | undefined} The answer that waits for the computer's values. */
  attempt;
  /** What to tell the player. */
  message = "";
  /** Which mistake is being retried, from 0. */
  index = -1;
  #found = 0;
  #study;

  /**
   * Starts before the first mistake: call `next`.
   * @param {Study} study
   * @param {Verdict[]} mistakes At least one.
   */
  constructor(study, mistakes) {
    this.#study = study;
    this.mistakes = mistakes;
  }

  /**
   * The verdict on the move that is being retried.
   * @returns {Verdict}
   */
  get mistake() {
    return this.mistakes[this.index];
  }

  /**
   * Whether the board shows the position of a question that is still open.
   * @returns {boolean}
   */
  get isAtQuestion() {
    return this.stage === "asking" && this.#study.current === this.#node;
  }

  /** Goes to the next mistake, or after the last, says how many were mended. */
  next() {
    const { game } = this.#study;
    this.attempt = undefined;
    if (this.index + 1 === this.mistakes.length) {
      this.stage = "done";
      this.message = `You found a better move for ${this.#found} of ${this.mistakes.length}.`;
      return this.#study.notify();
    }
    const { square, cost, exact, seat } = this.mistakes[++this.index];
    this.stage = "asking";
    this.message = `${squareName(game, square)} cost ${figure(cost, exact)}. Find a better move for ${sideName(game, seat)}.`;
    this.returnToQuestion();
  }

  /** Shows the position before the mistake. */
  returnToQuestion() {
    this.#study.go(this.#node);
  }

  /**
   * Takes the player's answer, which `settle` judges.
   * @param {Square} square
   */
  answer(square) {
    this.attempt = square;
    this.message = `Checking ${squareName(this.#study.game, square)}…`;
    this.#study.notify();
  }

  /** Gives the question up, and plays the better move. */
  reveal() {
    const better = this.mistake.better ?? this.mistake.square;
    this.#close("shown", better, `${squareName(this.#study.game, better)} was better.`);
  }

  /**
   * Judges the answer that waits, as soon as that is possible. The review names one better move, and any other needs
   * the computer's final values.
   * @param {boolean} mayWait Whether better values can still come.
   */
  settle(mayWait) {
    const square = this.attempt;
    const { values } = this.#node;
    if (!square) return;
    const name = squareName(this.#study.game, square);
    if (isSameSquare(square, this.mistake.better))
      this.#close("found", square, `Yes! ${name} is the computer's choice.`);
    else if (isSameSquare(square, this.mistake.square)) this.#refuse(`${name} is the move that was played.`);
    else if (mayWait && values?.next_effort !== null) return;
    else if (values) this.#judge(square, values);
    else this.#refuse(`The computer prefers another move to ${name}.`);
  }

  /**
   * The position before the mistake.
   * @returns {MoveNode}
   */
  get #node() {
    return this.#study.tree.main[this.mistake.number - 1];
  }

  /**
   * Accepts a move that wins back two thirds of what the mistake lost. Where values are exact, it must also lead to the
   * same result as the best.
   * @param {Square} square
   * @param {Values} values
   */
  #judge(square, { moves, exact }) {
    const name = squareName(this.#study.game, square);
    const [best, played, tried] = [moves[0].square, this.mistake.square, square].map((it) =>
      forSeat(moves.find((move) => isSameSquare(move.square, it))?.value ?? 0, this.mistake.seat),
    );
    const isClose = best - tried <= (best - played) / 3 && (!exact || Math.sign(tried) === Math.sign(best));
    if (tried === best) this.#close("found", square, `Yes! ${name} is as good as any.`);
    else if (isClose)
      this.#close("found", square, `Yes! ${name} is within ${figure(best - tried, exact)} of the best.`);
    else this.#refuse(tried > played ? `${name} is better, but there is more to gain.` : `${name} is no better.`);
  }

  /**
   * Ends the question, and plays its answer as a variation.
   * @param {"found" | "shown"} stage
   * @param {Square} square
   * @param {string} message
   */
  #close(stage, square, message) {
    Object.assign(this, { stage, message, attempt: undefined });
    if (stage === "found") this.#found++;
    this.#study.play(this.#node, [square]);
  }

  /**
   * Turns an answer down, and leaves the question open.
   * @param {string} why
   */
  #refuse(why) {
    this.attempt = undefined;
    this.message = `${why} Try another.`;
  }
}
