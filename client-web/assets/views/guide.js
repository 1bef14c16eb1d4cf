/** @file How to play: a game's rules in words, and in small diagrams of a move's before and after. */

/** @import { Description, Diagram } from "protocol" */
import { dialog } from "./dialog.js";
import { el } from "./dom.js";
import { staticBoard } from "./picture.js";

/**
 * Opens one game's guide.
 * @param {Description} game
 */
export function guide(game) {
  const rules = [...game.rules, ...(game.opening ? [game.opening] : [])].map((rule) => el("li", {}, rule));
  const diagrams = (game.diagrams ?? []).map((diagram) => figure(game, diagram));
  dialog(
    `How to play ${game.title}`,
    el("ul", { class: "rules" }, ...rules),
    el("div", { class: "diagrams" }, ...diagrams),
  ).classList.add("wide");
}

/**
 * One diagram: the board as the piece is placed, beside the board afterwards.
 * @param {Description} game
 * @param {Diagram} diagram
 * @returns {HTMLElement}
 */
function figure(game, { caption, before, after, seat, square: [row, column] }) {
  const placed = before.map((marks, at) =>
    at === row ? marks.slice(0, column) + "xo"[seat] + marks.slice(column + 1) : marks,
  );
  const pair = el(
    "div",
    { "aria-hidden": "true" },
    staticBoard(game, placed, [row, column]),
    "→",
    staticBoard(game, after),
  );
  return el("figure", {}, pair, el("figcaption", {}, caption));
}
