/** @file How to play: a game's rules in words, and in small diagrams of a move's before and after. */

/** @import { Description, Diagram } from "protocol" */
import { dialog } from "./dialog.js";
import { el } from "./dom.js";
import { markedSquare, staticBoard } from "./picture.js";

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
    legend(game),
    el("div", { class: "diagrams" }, ...diagrams),
  ).classList.add("wide");
}

/**
 * What the marks on a game's board mean. Only a game of clusters has crosses.
 * @param {Description} game
 * @returns {HTMLElement}
 */
export function legend(game) {
  return el(
    "ul",
    { class: "legend" },
    el("li", {}, markedSquare(game, "+"), "A dot: you can play here."),
    game.joined && el("li", {}, markedSquare(game, "!"), "A cross: playing here clears your own cluster."),
  );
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
