/** @file The study board's keys. */

/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
import { help } from "./help.js";

/**
 * Handles a key, unless a dialog or the board's grid has a use for it.
 * @param {KeyboardEvent} event
 * @param {Study} study
 * @param {Review} review
 * @param {{ escape: () => void, playBest: () => void, toggleValues: () => void }} page What only the page can do.
 */
export function handleKey(event, study, review, page) {
  const { current, tree } = study;
  const siblings = current.parent?.children ?? [];
  const toSibling = (/** @type {number} */ by) =>
    siblings.length > 1
      ? () => study.go(siblings[(siblings.indexOf(current) + by + siblings.length) % siblings.length])
      : undefined;
  const nextMistake = () => {
    const mistakes = review.mistakes();
    const next = mistakes.find(({ number }) => number > tree.branchPoint(current).number) ?? mistakes[0];
    if (next) study.go(tree.main[next.number]);
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    arrowleft: () => study.step(-1),
    arrowright: () => study.step(1),
    ",": () => study.step(-1),
    ".": () => study.step(1),
    home: () => study.step(-Infinity),
    end: () => study.step(Infinity),
    arrowup: toSibling(-1),
    arrowdown: toSibling(1),
    escape: page.escape,
    delete: () => study.remove(current),
    backspace: () => study.remove(current),
    b: page.playBest,
    n: nextMistake,
    v: page.toggleValues,
    "?": help,
  };
  const action = actions[event.key?.toLowerCase()];
  const isTaken = event.defaultPrevented || document.querySelector("dialog[open]");
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}
