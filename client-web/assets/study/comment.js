/** @file The words under the study board: the last move, the verdict on it, and the obvious next step. */

/** @import { Square } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
import { button, el, set, write } from "../views/dom.js";
import { describeEvents } from "../views/sentences.js";
import { squareName } from "../views/text.js";
import { recordedResult } from "./about.js";
import { isSameSquare } from "./tree.js";
import { figure, gradeOf, moveText, sideName } from "./words.js";

/** @typedef {{ words: string, better?: Square }} Judgement */

/** The comment on the position that is shown. A screen reader hears each change. */
export class Comment {
  /** @type {Square | undefined} The move that the comment names as better than the last. */
  better;
  #move = el("b");
  #words = el("span");
  #betterButton = button("", () => this.#playBetter(), { class: "link" });
  #more = el("span");
  #actions;
  #study;
  #review;

  /**
   * Builds the comment, empty.
   * @param {App} app
   * @param {Study} study
   * @param {Review} review
   */
  constructor(app, study, review) {
    const { source, tree, recorded } = study;
    const isAtEnd = () => study.current === tree.main.at(-1);
    this.#study = study;
    this.#review = review;
    this.#actions = [
      {
        control: button(tree.gameLength > 0 ? "Back to the game" : "Back to the main line", () => study.returnToGame()),
        applies: () => study.isInVariation,
      },
      {
        control: button("Take back", () => study.remove(study.current), { "data-repeats": true }),
        applies: () => isAtEnd() && !tree.isRecorded(study.current),
      },
      {
        control: button("Continue this game", () => app.seating.sit({ type: "create", record: source.text })),
        applies: () =>
          source.isSaved && !recorded.result && tree.gameLength > 0 && isAtEnd() && study.mover !== undefined,
      },
    ];
    const text = el("p", { role: "status" }, this.#move, " ", this.#words, this.#betterButton, this.#more);
    this.element = el("div", { class: "comment" }, text, ...this.#actions.map(({ control }) => control));
  }

  /**
   * Comments on the current node.
   * @param {boolean} showsValues Whether values may be used to judge a move that has no verdict.
   * @param {string} advice What to say instead, if anything.
   */
  show(showsValues, advice) {
    const { game, current, problem } = this.#study;
    const notice = problem || advice;
    const { words, better } = notice ? { words: notice, better: undefined } : this.#judge(showsValues);
    this.better = better;
    write(this.#move, notice ? "" : `${moveText(game, current)}${words ? "" : ":"}`);
    write(this.#words, words);
    write(this.#betterButton, better ? squareName(game, better) : "");
    write(this.#more, notice ? "" : `${better ? "." : ""} ${this.#describePosition(Boolean(words))}`);
    set(this.#betterButton, { hidden: !better, disabled: !this.#study.requests.takesLines });
    set(this.#move, { class: gradeOf(this.#review.of(current)) });
    set(this.#words, { class: problem ? "problem" : advice ? "advice" : undefined });
    for (const { control, applies } of this.#actions) set(control, { hidden: !applies() });
  }

  /**
   * What the last move was worth: by the review's verdict, or for a move that was tried, by the values before it.
   * @param {boolean} showsValues
   * @returns {Judgement}
   */
  #judge(showsValues) {
    const { current, tree } = this.#study;
    const verdict = this.#review.of(current);
    const grade = gradeOf(verdict);
    if (verdict?.better) {
      const kind = `${grade === "inaccuracy" ? "an" : "a"} ${grade}`;
      return {
        words: `is ${kind} that costs ${figure(verdict.cost, verdict.exact)}. Better was `,
        better: verdict.better,
      };
    }
    if (verdict) return { words: verdict.exact ? "is the best move." : "is a good move." };
    const moves = (showsValues && !tree.isRecorded(current) && current.parent?.values?.moves) || [];
    const tried = moves.find(({ square }) => isSameSquare(square, current.square));
    if (!tried) return { words: "" };
    const isExact = tried.exact && moves[0].exact;
    const cost = figure(moves[0].value - tried.value, isExact);
    if (Number(cost) === 0) return { words: isExact ? "is the best move." : "looks best." };
    return { words: `costs ${isExact ? "" : "about "}${cost}. Better was `, better: moves[0].square };
  }

  /**
   * What the board does not make plain: a clear, a pass, how the game ended, or else whose turn it is.
   * @param {boolean} isBrief Whether to leave out whose turn it is.
   * @returns {string}
   */
  #describePosition(isBrief) {
    const study = this.#study;
    const { game, current, tree, recorded } = study;
    if (!current.position) return "";
    const { events, state } = current.position;
    const players = [0, 1].map((seat) => ({ name: sideName(game, seat) }));
    const notable = events.filter(({ type }) => type === "even_cluster" || type === "passed");
    const parts = [describeEvents(notable, { game, seats: [], state: { players } })];
    if (recorded.result && current.id === tree.gameLength) parts.push(`${recordedResult(study)}.`);
    else if (state.to_move === null) parts.push("No move is left.");
    else if (!isBrief) parts.push(`${sideName(game, state.to_move)} to move.`);
    if (!current.parent && study.mover !== undefined) parts.push("Play a square to try it.");
    return parts.filter(Boolean).join(" ");
  }

  /** Plays the better move in place of the last. */
  #playBetter() {
    const { parent } = this.#study.current;
    if (parent && this.better) this.#study.play(parent, [this.better]);
  }
}
