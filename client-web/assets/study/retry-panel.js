/** @file The question and the buttons of a retry, and the choice of whose mistakes to retry. */

/** @import { Verdict } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Retry } from "./retry.js" */
/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
import { dialog } from "../views/dialog.js";
import { button, el, set, write } from "../views/dom.js";
import { count } from "../views/text.js";
import { recordedName } from "./words.js";

/** The panel, which takes the place of the comment and the best line during a retry. */
export class RetryPanel {
  /** @type {Retry | undefined} */
  #retry;
  #progress = el("b");
  #message = el("span");
  #help = button("", () => (this.#retry?.isAtQuestion ? this.#retry.reveal() : this.#retry?.returnToQuestion()));
  #next = button("", () => this.#retry?.next());
  #stop;

  /**
   * Builds the panel.
   * @param {() => void} stop Ends the retry.
   */
  constructor(stop) {
    this.#stop = button("", stop);
    const text = el("p", { role: "status" }, this.#progress, " ", this.#message);
    const buttons = el("p", { class: "row" }, this.#help, this.#next, this.#stop);
    this.element = el("section", { class: "retry", "aria-label": "Retry", hidden: true }, text, buttons);
  }

  /**
   * Shows a retry as it stands, or hides the panel.
   * @param {Retry | undefined} retry
   * @param {string} notice What to say instead of the retry's own message, if anything.
   */
  show(retry, notice) {
    this.#retry = retry;
    set(this.element, { hidden: !retry, "data-stage": retry?.stage });
    if (!retry) return;
    const { stage, index, mistakes, message, isAtQuestion } = retry;
    const isLast = index + 1 === mistakes.length;
    write(this.#progress, stage === "done" ? "Done." : `Mistake ${index + 1} of ${mistakes.length}:`);
    write(this.#message, notice || message);
    write(this.#help, isAtQuestion ? "Show the answer" : "Back to the question");
    write(this.#next, stage === "asking" ? "Skip" : isLast ? "Finish" : "Next mistake");
    write(this.#stop, stage === "done" ? "Close" : "Stop");
    const focused = document.activeElement;
    set(this.#help, { hidden: stage !== "asking" });
    set(this.#next, { hidden: stage === "done", class: stage !== "asking" && "primary" });
    if (focused === this.#help && this.#help.hidden) this.#next.focus();
    if (focused === this.#next && this.#next.hidden) this.#stop.focus();
  }
}

/**
 * Finds out whose mistakes to retry. It asks, unless the user played one side of this room and made some.
 * @param {App} app
 * @param {Study} study
 * @param {Review} review A complete one.
 * @param {(mistakes: Verdict[]) => void} start
 */
export function chooseMistakes(app, study, review, start) {
  const own = ownSeats(app, study);
  if (own.length === 1 && review.mistakes(own[0]).length > 0) return start(review.mistakes(own[0]));
  const choices = [0, 1].map((seat) => {
    const mistakes = review.mistakes(seat);
    const choose = () => {
      element.close();
      start(mistakes);
    };
    const label = `${recordedName(study, seat)}: ${count(mistakes.length, "costly move")}`;
    return button(label, choose, { class: "choice", disabled: mistakes.length === 0 });
  });
  const element = dialog("Whose mistakes?", ...choices);
}

/**
 * The seats that the user had in a room's game. Any other game has none.
 * @param {App} app
 * @param {Study} study
 * @returns {number[]}
 */
function ownSeats({ seats, session }, { source, recorded }) {
  if (!source.room) return [];
  const isOwn = (/** @type {number} */ seat) => session.player && recorded.players[seat].player === session.player;
  return seats.get(source.room)?.seats ?? [0, 1].filter(isOwn);
}
