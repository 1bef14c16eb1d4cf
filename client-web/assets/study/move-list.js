/** @file The study board's move list: the main line in two columns, with each variation under the move that it replaces. */

/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
/** @import { MoveNode } from "./tree.js" */
import { button, el, set, sync } from "../views/dom.js";
import { icon } from "../views/icons.js";
import { applyTheme } from "../views/picture.js";
import { scrollToCurrent } from "../views/stepping.js";
import { squareName } from "../views/text.js";
import { gradeMark, gradeOf, moveText, signed } from "./words.js";

/** The list. Of a very long game it draws only the nearby moves. */
export class MoveList {
  /** The list starts at a multiple of this many moves, and has five times as many. */
  static #BLOCK = 120;

  #list = el("ol", { class: "moves", "aria-label": "Moves" });
  /** @type {Element | null} The button of the move that is shown. */
  #current = null;
  #study;
  #review;

  /**
   * Builds the list, empty.
   * @param {Study} study
   * @param {Review} review
   */
  constructor(study, review) {
    this.#study = study;
    this.#review = review;
    new ResizeObserver(() => scrollToCurrent(this.#list)).observe(this.#list);
    this.element = applyTheme(el("div", { class: "move-tree" }, this.#list), study.game);
  }

  /** Lists the moves, and marks the one that is shown. The focus follows that mark while it is in the list. */
  show() {
    const { tree, current } = this.#study;
    const hadFocus = this.#list.contains(document.activeElement);
    const first = Math.max(0, Math.floor(tree.branchPoint(current).number / MoveList.#BLOCK) - 2) * MoveList.#BLOCK;
    const rows = tree.main.slice(first, first + 5 * MoveList.#BLOCK).flatMap((node) => this.#rowsAfter(node));
    sync(
      this.#list,
      rows,
      ({ key }) => key,
      ({ build }) => build(),
    );
    for (const control of this.#list.querySelectorAll("[data-node]")) {
      const id = Number(control.getAttribute("data-node"));
      const isTabStop = id === (current.id || current.children[0]?.id);
      set(control, { "aria-current": id === current.id && "true", tabindex: isTabStop ? 0 : -1 });
    }
    const marked = this.#list.querySelector("[aria-current]");
    if (marked === this.#current) return;
    this.#current = marked;
    scrollToCurrent(this.#list);
    if (hadFocus && marked instanceof HTMLElement) marked.focus({ preventScroll: true });
  }

  /**
   * The rows for the moves from a position of the main line. A row is built again only when its key changes.
   * @param {MoveNode} parent
   * @returns {{ key: string, build: () => HTMLElement }[]}
   */
  #rowsAfter(parent) {
    return parent.children.map((node) => {
      if (this.#study.tree.main[node.number] !== node) {
        return { key: `variation ${descendants(node)}`, build: () => this.#variationRow(node) };
      }
      const seat = this.#seatOf(node);
      return { key: `${node.id} ${seat} ${Boolean(this.#review.of(node))}`, build: () => this.#mainRow(node, seat) };
    });
  }

  /**
   * Who made a move of the main line. Where neither its position nor its verdict has come, nobody is taken to have passed.
   * @param {MoveNode} node
   * @returns {number}
   */
  #seatOf(node) {
    const opener = this.#study.tree.root.position?.state.to_move ?? 0;
    return node.parent?.position?.state.to_move ?? this.#review.of(node)?.seat ?? (opener + node.number - 1) % 2;
  }

  /**
   * A move of the main line, with its grade and the first seat's lead after it.
   * @param {MoveNode} node
   * @param {number} seat
   * @returns {HTMLElement}
   */
  #mainRow(node, seat) {
    const { game, tree } = this.#study;
    const verdict = this.#review.of(node);
    const grade = gradeOf(verdict);
    const move = el(
      "span",
      { class: grade },
      el("small", {}, `${node.number}. `),
      node.square && squareName(game, node.square),
      grade && gradeMark(grade),
    );
    const control = this.#control(node, move);
    if (verdict) control.append(el("small", {}, signed(verdict.value, verdict.exact)));
    set(control, { "aria-label": [moveText(game, node), grade].filter(Boolean).join(", ") });
    return el("li", { class: `seat${seat} ${seat === this.#seatOf(tree.main[1]) ? "opener" : "replier"}` }, control);
  }

  /**
   * A variation, with the button that deletes it.
   * @param {MoveNode} first
   * @returns {HTMLElement}
   */
  #variationRow(first) {
    const label = `Delete the variation ${moveText(this.#study.game, first)}`;
    const remove = button(icon("cross"), () => this.#study.remove(first), {
      class: "delete",
      "aria-label": label,
      title: label,
    });
    return el("li", { class: "variation" }, el("span", {}, ...this.#line(first)), remove);
  }

  /**
   * The moves of a variation, with its own variations in brackets.
   * @param {MoveNode} first
   * @returns {HTMLElement[]}
   */
  #line(first) {
    const move = (/** @type {MoveNode} */ node) => this.#control(node, moveText(this.#study.game, node));
    const parts = [move(first)];
    for (let node = first; node.children.length > 0; node = node.children[0]) {
      const [next, ...others] = node.children;
      parts.push(move(next), ...others.map((other) => el("span", {}, "(", ...this.#line(other), ")")));
    }
    return parts;
  }

  /**
   * The button that shows the position after a move.
   * @param {MoveNode} node
   * @param {Node | string} label
   * @returns {HTMLElement}
   */
  #control(node, label) {
    return button(label, () => this.#study.go(node), { "data-node": node.id });
  }
}

/**
 * The IDs of a node and of all that follow it.
 * @param {MoveNode} first
 * @returns {number[]}
 */
function descendants(first) {
  const nodes = [first];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.map(({ id }) => id);
}
