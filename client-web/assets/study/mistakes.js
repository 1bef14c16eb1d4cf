/** @file The card that sums up the review: each player's costliest moves. */

/** @import { Verdict } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
import { button, el, set, write } from "../views/dom.js";
import { count, squareName } from "../views/text.js";
import { figure, gradeMark, gradeOf, moveText, recordedName } from "./words.js";

/** The analysis card. Where there is no review, it says why, or offers one. */
export class Mistakes {
  static #COSTLIEST = 3;

  #status = el("p", { class: "faint" });
  #findings = el("div", { class: "findings" });
  #reviewButton;
  #study;
  #review;

  /**
   * Builds the card.
   * @param {App} app
   * @param {Study} study
   * @param {Review} review
   */
  constructor(app, study, review) {
    const reviewLine = () =>
      study.wholeLine().then(
        ({ link }) => this.element.isConnected && app.go(app.api.page(link)),
        (error) => study.fail(error),
      );
    this.#study = study;
    this.#review = review;
    this.#reviewButton = button("Review these moves", reviewLine);
    this.element = el(
      "section",
      { class: "card analysis" },
      el("h2", {}, "Analysis"),
      this.#status,
      this.#findings,
      this.#reviewButton,
    );
  }

  /** Shows how far the review is, and its findings once it is complete. */
  show() {
    const { tree, requests } = this.#study;
    write(this.#status, this.#describeStatus());
    set(this.#reviewButton, { hidden: !requests.evaluates || tree.gameLength > 0 || tree.main.length === 1 });
    if (this.#review.isComplete && !this.#findings.hasChildNodes()) {
      this.#findings.append(...[0, 1].flatMap((seat) => this.#summary(seat)));
    }
  }

  /**
   * What the figures are, or why there are none.
   * @returns {string}
   */
  #describeStatus() {
    const { requests } = this.#study;
    const { isOffered, isComplete, problem, verdicts } = this.#review;
    if (!requests.reviews)
      return "This server's operator has turned the computer off here. It reviews only finished rooms.";
    if (!isOffered) return "Play some moves, and the computer can review them as a game.";
    if (!isComplete) return problem || "The computer is going through the game…";
    const exact = verdicts.find((verdict) => verdict.exact);
    return exact ? `In pieces of final lead; exact from move ${exact.number}.` : "Estimates, in pieces of final lead.";
  }

  /**
   * A player's heading, and their worst moves: those of the gravest grade first, and within a grade the costliest.
   * @param {number} seat
   * @returns {HTMLElement[]}
   */
  #summary(seat) {
    const gravity = (/** @type {Verdict} */ verdict) =>
      ["inaccuracy", "mistake", "blunder"].indexOf(gradeOf(verdict) ?? "");
    const mistakes = this.#review.mistakes(seat).sort((a, b) => gravity(b) - gravity(a) || b.cost - a.cost);
    const total = mistakes.length > 0 ? count(mistakes.length, "costly move") : "no costly move";
    return [
      el("h3", {}, el("bdi", {}, recordedName(this.#study, seat)), `: ${total}`),
      el("ul", { class: "costliest" }, ...mistakes.slice(0, Mistakes.#COSTLIEST).map((verdict) => this.#item(verdict))),
    ];
  }

  /**
   * The list item for a costly move, which shows that move on the board.
   * @param {Verdict} verdict
   * @returns {HTMLElement}
   */
  #item(verdict) {
    const study = this.#study;
    const { number, square, better, cost, exact } = verdict;
    const grade = gradeOf(verdict) ?? "mistake";
    const words = `${moveText(study.game, verdict)} cost ${figure(cost, exact)}; better ${squareName(study.game, better ?? square)}`;
    const show = button(words, () => study.go(study.tree.main[number]), { class: "link" });
    return el("li", {}, el("b", { class: grade, role: "img", "aria-label": grade }, gradeMark(grade)), show);
  }
}
