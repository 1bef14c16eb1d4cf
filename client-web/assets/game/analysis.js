/** @file The computer's verdicts on a finished game: a graph of who stood better, and each player's costliest moves. */

/** @import { Verdict } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "../state/room.js" */
import { button, el, set, svg, sync, write } from "../views/dom.js";
import { playerName } from "../views/labels.js";
import { applyTheme } from "../views/picture.js";
import { squareName } from "../views/text.js";

/** The analysis card. It fills in as the server sends its verdicts, a few moves at a time. */
export class AnalysisCard {
  static #SAMPLES = 120;
  static #COSTLIEST = 3;

  /** @type {Verdict[]} */
  #verdicts = [];
  #isFetching = false;
  #areas = [0, 1].map((seat) => svg("path", { class: `seat${seat} area` }));
  #lists = [0, 1].map(() => el("ul", { class: "costliest" }));
  #status = el("small");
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
      ...this.#areas,
    );
    this.names = [0, 1].map(() => el("h3"));
    this.element = el(
      "section",
      { class: "card analysis", hidden: true },
      el("div", { class: "heading" }, el("h2", {}, "Analysis"), this.#status),
      el("div", { class: "chart" }, applyTheme(graph, room.game)),
      ...this.#lists.flatMap((list, seat) => [this.names[seat], list]),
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
      while (this.#verdicts.length < state.moves && !signal.aborted) {
        write(this.#status, `${this.#verdicts.length} of ${state.moves} moves…`);
        const { verdicts } = await this.#api.analysis(id, this.#verdicts.length);
        if (verdicts.length === 0) break;
        this.#verdicts.push(...verdicts);
        this.#show();
      }
      write(this.#status, "Estimates, in pieces");
    } catch (error) {
      write(this.#status, /** @type {Error} */ (error).message);
    }
    this.#isFetching = false;
  }

  /** Draws the verdicts so far. */
  #show() {
    const every = Math.ceil(this.#room.state.moves / AnalysisCard.#SAMPLES);
    const samples = this.#verdicts.filter((_, index) => index % every === 0);
    const widest = Math.max(4, ...samples.map(({ value }) => Math.abs(value)));
    [Math.max, Math.min].forEach((side, seat) => {
      const points = samples.map(
        (it) => `L${(100 * it.number) / this.#room.state.moves} ${(-48 * side(it.value, 0)) / widest}`,
      );
      set(this.#areas[seat], { d: `M0 0${points.join("")}V0z` });
      const mistakes = this.#verdicts.filter((it) => it.seat === seat && it.better).sort((a, b) => b.cost - a.cost);
      sync(
        this.#lists[seat],
        mistakes.slice(0, AnalysisCard.#COSTLIEST),
        (it) => String(it.number),
        (it) => this.#item(it),
      );
    });
  }

  /**
   * The list item for a costly move. Clicking it shows the position before that move.
   * @param {Verdict} verdict
   * @returns {HTMLElement}
   */
  #item({ number, square, better, cost }) {
    const [played, advised] = [square, better ?? square].map((it) => squareName(this.#room.game, it));
    const words = `${number}. ${played} cost ${cost.toFixed(1)}; better ${advised}`;
    return el(
      "li",
      {},
      button(words, () => this.#go(number - 1), { class: "link" }),
    );
  }
}
