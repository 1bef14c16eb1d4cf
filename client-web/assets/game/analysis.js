/** @file The computer's verdicts on a finished game: a graph of who stood better, and each player's costliest moves. */

/** @import { Grade, Verdict } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "../state/room.js" */
import { button, el, set, svg, sync, write } from "../views/dom.js";
import { does, playerName } from "../views/labels.js";
import { applyTheme } from "../views/picture.js";
import { squareName } from "../views/text.js";

/** The analysis card. It fills in once the server has reviewed the whole game. */
export class AnalysisCard {
  static #SAMPLES = 120;
  static #COSTLIEST = 3;
  /** @type {(Grade | null)[]} From the mildest to the gravest. */
  static #GRADES = ["inaccuracy", "mistake", "blunder"];

  /** @type {Verdict[]} */
  #verdicts = [];
  #isFetching = false;
  #shownMoves = 0;
  #exactPart = svg("rect", { class: "exact", y: -50, height: 100 });
  #areas = [0, 1].map((seat) => svg("path", { class: `seat${seat} area` }));
  #pointer = svg("path", { class: "pointer" });
  #standing = el("p", { class: "standing" });
  #lists = [0, 1].map(() => el("ul", { class: "costliest" }));
  #status = el("small");
  #findings;
  #api;
  #room;
  #go;

  /**
   * Builds the card, hidden.
   * @param {Api} api
   * @param {Room} room
   * @param {(moves: number) => void} go Shows the position after so many moves.
   * @param {() => void} playOn Starts a game from the position that is shown.
   */
  constructor(api, room, go, playOn) {
    this.#api = api;
    this.#room = room;
    this.#go = go;
    const [first, second] = room.game.pieces.map(({ colour }) => colour);
    const label = `Graph of the evaluation: above the middle ${first} stands better, and below it ${second}`;
    const graph = svg(
      "svg",
      { viewBox: "0 -50 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      this.#exactPart,
      ...this.#areas,
      this.#pointer,
    );
    this.names = [0, 1].map(() => el("h3"));
    this.#findings = [
      el("div", { class: "chart", hidden: true }, applyTheme(graph, room.game)),
      this.#standing,
      ...this.#lists.flatMap((list, seat) => [this.names[seat], list]),
    ];
    this.element = el(
      "section",
      { class: "card analysis", hidden: true },
      el("div", { class: "heading" }, el("h2", {}, "Analysis"), this.#status),
      ...this.#findings,
      button("Play on against the computer", playOn),
    );
  }

  /** Shows the card, and fetches the verdicts that it lacks. After a failure, the next call fetches the rest. */
  async start() {
    const { id, state, signal } = this.#room;
    if (this.#isFetching || !state.result) return;
    this.#isFetching = true;
    set(this.element, { hidden: false });
    this.names.forEach((name, seat) => write(name, `${playerName(this.#room, seat)}: costliest moves`));
    try {
      while (this.#verdicts.length < state.moves) {
        write(this.#status, "Analysing…");
        this.#revealFindings();
        const { verdicts } = await this.#api.analysis(id, this.#verdicts.length, signal);
        if (verdicts.length === 0) break;
        this.#verdicts.push(...verdicts);
        this.#draw();
      }
      const exact = this.#verdicts.find((it) => it.exact);
      write(this.#status, exact ? `In pieces; exact from move ${exact.number}` : "Estimates, in pieces");
    } catch (error) {
      write(this.#status, /** @type {Error} */ (error).message);
    }
    this.#isFetching = false;
  }

  /**
   * Says who is ahead after this many moves, and points to that place in the graph.
   * @param {number} moves
   */
  show(moves) {
    this.#shownMoves = moves;
    if (this.#verdicts.length === 0) return;
    const verdict = this.#verdicts[moves - 1];
    write(this.#standing, verdict ? `After move ${moves}: ${this.#describeLead(verdict)}` : "The start of the game.");
    set(this.#pointer, { d: `M${this.#place(moves)} -50v100` });
  }

  /** Hides the graph and the lists while there are no verdicts, since empty ones would pass for a faultless game. */
  #revealFindings() {
    for (const part of this.#findings) set(part, { hidden: this.#verdicts.length === 0 });
  }

  /** Draws the graph and the lists from the verdicts so far. */
  #draw() {
    const every = Math.ceil(this.#room.state.moves / AnalysisCard.#SAMPLES);
    const samples = this.#verdicts.filter((_, index) => index % every === 0);
    const widest = Math.max(4, ...samples.map(({ value }) => Math.abs(value)));
    const firstExact = this.#verdicts.find((it) => it.exact);
    const exactFrom = firstExact ? this.#place(firstExact.number - 1) : 100;
    set(this.#exactPart, { x: exactFrom, width: 100 - exactFrom });
    [Math.max, Math.min].forEach((side, seat) => {
      const points = samples.map((it) => `L${this.#place(it.number)} ${(-48 * side(it.value, 0)) / widest}`);
      set(this.#areas[seat], { d: `M0 0${points.join("")}V0z` });
      sync(
        this.#lists[seat],
        this.#worst(seat),
        (it) => String(it.number),
        (it) => this.#item(it),
      );
    });
    this.#revealFindings();
    this.show(this.#shownMoves);
  }

  /**
   * How far across the graph the position after this many moves is, from 0 to 100.
   * @param {number} moves
   * @returns {number}
   */
  #place(moves) {
    return (100 * moves) / this.#room.state.moves;
  }

  /**
   * A seat's worst moves: those of the gravest grade first, and within a grade the costliest.
   * @param {number} seat
   * @returns {Verdict[]}
   */
  #worst(seat) {
    const gravity = (/** @type {Verdict} */ { grade }) => AnalysisCard.#GRADES.indexOf(grade);
    const mistakes = this.#verdicts.filter((it) => it.seat === seat && it.better);
    return mistakes.sort((a, b) => gravity(b) - gravity(a) || b.cost - a.cost).slice(0, AnalysisCard.#COSTLIEST);
  }

  /**
   * A sentence that says who is ahead after a move, and whether that is exact.
   * @param {Verdict} verdict
   * @returns {string}
   */
  #describeLead({ value, exact }) {
    if (value === 0) return exact ? "Exactly level." : "About level.";
    const lead = `${exact ? "exactly" : "about"} ${figure(Math.abs(value), exact)}`;
    return `${does(this.#room, value > 0 ? 0 : 1, "lead")} by ${lead}.`;
  }

  /**
   * The list item for a costly move. Clicking it shows the position before that move.
   * @param {Verdict} verdict
   * @returns {HTMLElement}
   */
  #item({ number, square, better, cost, exact, grade }) {
    const [played, advised] = [square, better ?? square].map((it) => squareName(this.#room.game, it));
    const words = `${number}. ${played} cost ${figure(cost, exact)}; better ${advised}`;
    return el(
      "li",
      {},
      button(words, () => this.#go(number - 1), { class: "link" }),
      el("span", { class: "grade", "data-grade": grade ?? undefined }, grade ?? ""),
    );
  }
}

/**
 * A number of pieces in writing: a whole number if it is exact, and with one decimal if it is an estimate.
 * @param {number} pieces
 * @param {boolean} exact
 * @returns {string}
 */
function figure(pieces, exact) {
  return pieces.toFixed(exact ? 0 : 1);
}
