/** @file The graph of who stood better through the game, which also leads to any move. */

/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
import { el, set, svg, write } from "../views/dom.js";
import { applyTheme } from "../views/picture.js";
import { gradeOf, leadText, sideName } from "./words.js";

/** The graph. A pointer presses or drags on it, and keys and screen readers use the slider that is hidden in it. */
export class Graph {
  /** The most points, and the most dots for mistakes, that are drawn. */
  static #SAMPLES = 240;

  #exactPart = svg("rect", { class: "exact-part", y: -50, height: 100 });
  #areas = [0, 1].map((seat) => svg("path", { class: `seat${seat} area` }));
  #dots = svg("g");
  #pointer = svg("path", { class: "pointer" });
  #bounds = [el("span"), el("span")];
  #status = el("small");
  #exactLabel = el("span", { class: "exact-label", "aria-hidden": "true", hidden: true }, "exact");
  #drawnVerdicts = 0;
  #slider;
  #study;
  #review;

  /**
   * Builds the graph, with no values yet.
   * @param {Study} study
   * @param {Review} review
   */
  constructor(study, review) {
    const { game, tree } = study;
    const go = (/** @type {number} */ moves) => study.go(tree.walk(tree.root, moves));
    this.#study = study;
    this.#review = review;
    /** @type {HTMLInputElement} */
    const slider = el("input", {
      type: "range",
      max: tree.gameLength,
      "aria-label": "Move shown",
      input: () => go(slider.valueAsNumber),
    });
    this.#slider = slider;
    const label = `Graph of the value: above the middle ${sideName(game, 0)} stands better, and below it ${sideName(game, 1)}`;
    const picture = svg(
      "svg",
      { viewBox: "0 -50 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      this.#exactPart,
      svg("path", { class: "axis", d: "M0 0h100" }),
      ...this.#areas,
      this.#pointer,
      this.#dots,
    );
    const point = (/** @type {PointerEvent} */ event) => {
      const { left, width } = picture.getBoundingClientRect();
      go(Math.round(((event.clientX - left) / width) * tree.gameLength));
    };
    // A finger that only scrolls the page changes nothing, so a touch counts once it is a tap or moves sideways.
    const pointermove = (/** @type {PointerEvent} */ event) =>
      event.buttons === 1 && Math.abs(event.movementX) > Math.abs(event.movementY) && point(event);
    const plot = el(
      "div",
      { class: "plot", "data-repeats": true, click: point, pointermove },
      applyTheme(picture, game),
      this.#status,
      this.#exactLabel,
      slider,
    );
    const bounds = el("div", { class: "bounds", "aria-hidden": "true" }, ...this.#bounds);
    this.element = el("div", { class: "graph", hidden: !review.isOffered }, bounds, plot, ticks(tree.gameLength));
  }

  /** Points to the move that is shown, or to where its variation left the game, and draws any new verdicts. */
  show() {
    const { game, tree, current } = this.#study;
    const review = this.#review;
    if (!review.isOffered) return;
    const node = tree.branchPoint(current);
    const verdict = review.of(node);
    const words = `Move ${node.number} of ${tree.gameLength}${verdict ? `: ${leadText(game, verdict)}` : ""}`;
    set(this.#pointer, { d: `M${this.#place(node.number)} -50v100` });
    set(this.#slider, { "aria-valuetext": words });
    this.#slider.value = String(node.number);
    write(this.#status, review.isComplete ? "" : review.problem ? "No analysis" : "Analysing…");
    if (review.verdicts.length !== this.#drawnVerdicts) this.#draw();
  }

  /** Draws the values, their scale, the part that is exact, and a dot for each mistake. */
  #draw() {
    const { game, tree } = this.#study;
    const { verdicts } = this.#review;
    const every = Math.ceil(tree.gameLength / Graph.#SAMPLES);
    const samples = verdicts.filter((_, index) => index % every === 0);
    const widest = Math.ceil(Math.max(4, ...samples.map(({ value }) => Math.abs(value))));
    // A square root keeps the small leads of a close game visible beside a large one at its end.
    const height = (/** @type {number} */ value) =>
      -46 * Math.sign(value) * Math.sqrt(Math.min(1, Math.abs(value) / widest));
    const firstExact = verdicts.find(({ exact }) => exact);
    const exactFrom = firstExact ? this.#place(firstExact.number - 1) : 100;
    set(this.#exactPart, { x: exactFrom, width: 100 - exactFrom });
    set(this.#exactLabel, { hidden: !firstExact });
    this.#exactLabel.classList.toggle("above", (verdicts.at(-1)?.value ?? 0) < 0);
    [Math.max, Math.min].forEach((side, seat) => {
      const points = samples.map(({ number, value }) => `L${this.#place(number)} ${height(side(value, 0))}`);
      set(this.#areas[seat], { d: `M0 0${points.join("")}V0z` });
      write(this.#bounds[seat], `${sideName(game, seat)} +${widest}`);
    });
    const costliest = this.#review.mistakes().sort((a, b) => b.cost - a.cost);
    const dots = costliest.slice(0, Graph.#SAMPLES).flatMap((verdict) => {
      const d = `M${this.#place(verdict.number)} ${height(verdict.value)}h0`;
      return [svg("path", { class: "rim", d }), svg("path", { class: gradeOf(verdict), d })];
    });
    this.#dots.replaceChildren(...dots);
    this.#drawnVerdicts = verdicts.length;
  }

  /**
   * How far across the graph the position after this many moves is, from 0 to 100.
   * @param {number} moves
   * @returns {number}
   */
  #place(moves) {
    return (100 * moves) / this.#study.tree.gameLength;
  }
}

/**
 * The labels under the graph: a few round move numbers, each in its place.
 * @param {number} total The game's moves.
 * @returns {HTMLElement}
 */
function ticks(total) {
  const MAX_TICKS = 6;
  const power = 10 ** Math.floor(Math.log10(Math.max(1, total / MAX_TICKS)));
  const step = power * ([1, 2, 5].find((factor) => total / (power * factor) <= MAX_TICKS) ?? 10);
  const labels = [];
  for (let number = step; number <= total; number += step) {
    const label = el("span", {}, String(number));
    label.style.setProperty("--at", `${(100 * number) / total}%`);
    labels.push(label);
  }
  return el("div", { class: "ticks", "aria-hidden": "true" }, el("span", {}, "Move"), ...labels);
}
