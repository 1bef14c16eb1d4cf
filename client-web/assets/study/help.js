/** @file The dialog that explains the study board's marks and keys. */

import { dialog } from "../views/dialog.js";
import { el } from "../views/dom.js";

/** Opens the dialog. */
export function help() {
  const marks = [
    ["value", "−2.5", "The mover's final lead in pieces after this move, as the computer estimates it"],
    ["value exact", "+4", "An exact value: that of perfect play"],
    ["value best", "+1.5", "The best move"],
    ["played", "", "The move that the game went on with"],
    ["graded mistake", "?", "An inaccuracy (?!), a mistake (?) or a blunder (??)"],
    ["better", "", "The move that would have been better"],
  ].map(([style, text, words]) =>
    el(
      "li",
      {},
      el("span", { class: "marks sample felt", "aria-hidden": "true" }, el("span", { class: style }, text)),
      words,
    ),
  );
  const keys = [
    ["← →", "Step back and on"],
    [", .", "The same, while the arrows move over the board's squares"],
    ["Home End", "Go to the start or the end"],
    ["↑ ↓", "Change to another variation of this move"],
    ["Esc", "Return to the game"],
    ["Delete", "Delete the move that you tried, with all after it"],
    ["B", "Play the best move"],
    ["N", "Go to the next mistake"],
    ["V", "Show or hide the values"],
    ["?", "Show this"],
  ].flatMap(([names, words]) => [
    el("dt", {}, ...names.split(" ").map((name) => el("kbd", {}, name))),
    el("dd", {}, words),
  ]);
  dialog("Keys and marks", el("ul", { class: "legend" }, ...marks), el("dl", { class: "keys" }, ...keys));
}
