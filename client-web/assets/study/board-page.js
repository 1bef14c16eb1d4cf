/** @file The study board's page: it listens for the study's changes, and has each part of the page show them. */

/** @import { Square } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Study } from "./study.js" */
import { Board } from "../game/board.js";
import { frameOf } from "../state/animation.js";
import { el, set } from "../views/dom.js";
import { stepButtons } from "../views/stepping.js";
import { squareName } from "../views/text.js";
import { about } from "./about.js";
import { BestLine } from "./best-line.js";
import { Comment } from "./comment.js";
import { Evaluator } from "./evaluator.js";
import { Graph } from "./graph.js";
import { handleKey } from "./keys.js";
import { Marks } from "./marks.js";
import { Mistakes } from "./mistakes.js";
import { MoveList } from "./move-list.js";
import { RetryPanel, chooseMistakes } from "./retry-panel.js";
import { Retry } from "./retry.js";
import { Review } from "./review.js";
import { Scoreboard } from "./scoreboard.js";
import { Tools } from "./tools.js";
import { gradeOf } from "./words.js";

/** The board, and everything beside it. */
export class BoardPage {
  /** @type {Retry | undefined} */
  #retry;
  /** What the last tap or press could not do, or what a second tap will. It lasts until the next step. */
  #advice = "";
  /** Whether Retry was pressed before the review had finished. A step takes the wish back. */
  #awaitsReview = false;
  #wantsValues;
  #app;
  #study;
  #review;
  #evaluator;
  #parts;

  /**
   * Builds the page, and starts the computer's work.
   * @param {App} app
   * @param {Study} study
   * @param {AbortSignal} signal Aborted when the page is left.
   */
  constructor(app, study, signal) {
    this.#app = app;
    this.#study = study;
    this.#wantsValues = study.requests.evaluates && !app.store.get("study:hides-values");
    this.#review = new Review(study, signal);
    this.#evaluator = new Evaluator(study, signal);
    this.#parts = this.#buildParts();
    this.element = this.#layOut();
    const keyActions = {
      escape: () => (this.#retry ? this.#stopRetry() : study.returnToGame()),
      playBest: () => this.#playBest(),
      toggleValues: () => this.#toggleValues(),
    };
    addEventListener("keydown", (event) => handleKey(event, study, this.#review, keyActions), { signal });
    study.addEventListener("moved", () => this.#handleMove(), { signal });
    study.addEventListener("changed", () => this.#handleChange(), { signal });
    this.#show();
  }

  /** Builds the parts, each with the functions by which it acts on the page. */
  #buildParts() {
    const app = this.#app;
    const study = this.#study;
    const review = this.#review;
    return {
      board: new Board(study.game, {
        choose: (square) => this.#choose(square),
        select: (square) => this.#advise(`Tap ${squareName(study.game, square)} again to play it.`),
      }),
      marks: new Marks(study.game),
      scoreboard: new Scoreboard(study),
      comment: new Comment(app, study, review),
      bestLine: new BestLine(study),
      retryPanel: new RetryPanel(() => this.#stopRetry()),
      moves: new MoveList(study, review),
      graph: new Graph(study, review),
      mistakes: new Mistakes(app, study, review),
      tools: new Tools(app, study, review, {
        toggleValues: () => this.#toggleValues(),
        retry: () => this.#startRetry(),
      }),
    };
  }

  /**
   * Puts the parts in three groups, as on a room's page: the board, the panel beside it, and the cards.
   * @returns {HTMLElement}
   */
  #layOut() {
    const { board, marks, scoreboard, comment, bestLine, retryPanel, tools, graph, moves, mistakes } = this.#parts;
    const above = [scoreboard, comment, bestLine, retryPanel].map(({ element }) => element);
    const below = [tools, graph, moves].map(({ element }) => element);
    board.grid.before(marks.element);
    // After a click on a square, the arrow keys should step through the game, and not over the squares.
    board.grid.addEventListener("mousedown", (event) => event.preventDefault());
    board.grid.addEventListener("click", () => this.#app.main.focus({ preventScroll: true }));
    return el(
      "div",
      { class: "game-page study" },
      el("div", { class: "stage" }, board.element),
      el(
        "div",
        { class: "panel" },
        ...above,
        stepButtons((by) => this.#study.step(by)),
        ...below,
      ),
      el("div", { class: "side" }, about(this.#app, this.#study), mistakes.element),
    );
  }

  /** Drops the advice after a step, and scrolls the board back into view if the step was chosen further down. */
  #handleMove() {
    this.#advice = "";
    this.#awaitsReview = false;
    const { top, height } = this.#parts.board.element.getBoundingClientRect();
    if (top < -height / 8) this.element.scrollIntoView();
  }

  /** Shows a change, and goes on with a retry that was waiting for the review. */
  #handleChange() {
    if (this.#awaitsReview) this.#startRetry();
    else this.#show();
  }

  /** Has every part show the study as it stands, and the computer work on the position that is shown. */
  #show() {
    const study = this.#study;
    const { current, requests } = study;
    const { scoreboard, comment, bestLine, retryPanel, tools, graph, moves, mistakes } = this.#parts;
    this.#retry?.settle(requests.evaluates && !this.#evaluator.problem && this.#retry.isAtQuestion);
    const isAsking = this.#retry?.stage === "asking";
    const showsValues = this.#wantsValues && !isAsking;
    const needsValues = requests.evaluates && (showsValues || this.#retry?.isAtQuestion);
    this.#evaluator.follow(needsValues ? current : undefined);
    const values = showsValues ? current.values : undefined;
    const isThinking = showsValues && values?.next_effort !== null && !this.#evaluator.problem;
    const lead = values ?? (showsValues || !(requests.evaluates || isAsking) ? this.#review.of(current) : undefined);
    scoreboard.show(lead, isThinking);
    comment.show(showsValues, this.#advice);
    bestLine.show(values?.best_line ?? [], this.#explainMissingValues());
    retryPanel.show(this.#retry, study.problem || this.#advice);
    tools.show(this.#wantsValues);
    for (const part of [graph, moves, mistakes]) part.show();
    this.#showBoard(showsValues);
    set(this.element, { "data-retry": this.#retry?.stage, "data-valued": Boolean(values?.moves.length) });
  }

  /**
   * Draws the position with its marks. During a retry's question, the only mark is the mistake.
   * @param {boolean} showsValues
   */
  #showBoard(showsValues) {
    const { current, position, mover, pending, tree, hasAdvanced } = this.#study;
    const { board, marks, comment } = this.#parts;
    const verdict = this.#retry?.isAtQuestion ? this.#retry.mistake : this.#review.of(current);
    const grade = gradeOf(verdict);
    const marked = {
      values: showsValues ? current.values : undefined,
      mover,
      better: this.#retry ? undefined : comment.better,
      played:
        tree.isRecorded(current) && tree.gameLength > 0 && showsValues
          ? tree.main[current.number + 1]?.square
          : undefined,
      graded: verdict && grade && { square: verdict.square, grade },
    };
    const notes = marks.show(current.position ? marked : {});
    const events = position.events.filter(({ type }) => hasAdvanced || type !== "flipped");
    const options = mover === undefined ? undefined : position.state.options;
    board.show(frameOf(position.state, events), {
      seat: mover,
      options,
      pending: pending ?? this.#retry?.attempt,
      notes,
    });
  }

  /**
   * Why the position has no values, if it is not just that they are on their way.
   * @returns {string}
   */
  #explainMissingValues() {
    const { takesLines, evaluates } = this.#study.requests;
    if (!takesLines) return "This server is too old to give values or to try moves.";
    if (!evaluates) return "This server's operator has turned values off.";
    return this.#wantsValues ? this.#evaluator.problem : "Values are hidden.";
  }

  /**
   * Tries a move, or gives it as the answer to a retry's question.
   * @param {Square} square
   */
  #choose(square) {
    const study = this.#study;
    const { game, current, position, mover } = study;
    const [row, column] = square;
    this.#advice = "";
    if (mover === undefined || study.pending) return this.#show();
    if (position.state.options[row][column] === ".") this.#advise(`${squareName(game, square)} is not a legal move.`);
    else if (this.#retry?.isAtQuestion) this.#retry.answer(square);
    else study.play(current, [square]);
  }

  /** Plays the computer's best move, if the values are shown and have come. */
  #playBest() {
    const best = this.#study.current.values?.best_line[0];
    if (best && this.#wantsValues && this.#retry?.stage !== "asking") this.#choose(best);
  }

  /** Shows or hides the values, and remembers the choice. */
  #toggleValues() {
    if (!this.#study.requests.evaluates) return;
    this.#wantsValues = !this.#wantsValues;
    this.#app.store.set("study:hides-values", !this.#wantsValues);
    this.#show();
  }

  /** Starts a retry of one player's mistakes, as soon as the review has found them all, or says that there are none. */
  #startRetry() {
    const review = this.#review;
    this.#awaitsReview = !review.isComplete;
    if (this.#awaitsReview) return this.#advise(review.problem || "The retry starts once the mistakes are found…");
    if (review.mistakes().length === 0) return this.#advise("The computer found no mistake in this game.");
    this.#advise("");
    // A dialog that was opened during the wait is not interrupted.
    if (document.querySelector("dialog[open]")) return;
    chooseMistakes(this.#app, this.#study, review, (mistakes) => {
      this.#retry = new Retry(this.#study, mistakes);
      this.#retry.next();
    });
  }

  /** Ends the retry, and leaves the board as it is. */
  #stopRetry() {
    const { retryPanel, tools } = this.#parts;
    if (retryPanel.element.contains(document.activeElement)) tools.retryButton.focus();
    this.#retry = undefined;
    this.#advise("");
  }

  /**
   * Shows a line of advice in place of the comment.
   * @param {string} advice
   */
  #advise(advice) {
    this.#advice = advice;
    this.#show();
  }
}
