/** @file The dialog in which the organiser sets or corrects a result. */

/** @import { Pairing } from "protocol" */
/** @import { Changes } from "./changes.js" */
import { requestForm } from "../players/attempt.js";
import { dialog } from "../views/dialog.js";
import { el } from "../views/dom.js";

/**
 * Opens the dialog, with the present result chosen.
 * @param {number} round
 * @param {Pairing} pairing
 * @param {boolean} isUnderWay Whether setting a result stops a game.
 * @param {Changes} changes
 */
export function resultDialog(round, { board, players, points, score }, isUnderWay, changes) {
  /** @type {[string, [number, number]][]} */
  const results = [
    [`${players[0]} wins`, [1, 0]],
    ["Draw", [0.5, 0.5]],
    [`${players[1]} wins`, [0, 1]],
    ["Neither came", [0, 0]],
  ];
  const radios = results.map(([, it]) =>
    el("input", { type: "radio", name: "result", required: true, checked: String(it) === String(points) }),
  );
  const counts = players.map((_, seat) => el("input", { type: "number", min: 0, max: 999, value: score?.[seat] }));
  const submit = async () => {
    const [, points] = results[radios.findIndex(({ checked }) => checked)];
    const [first, second] = counts.map(({ value }) => value);
    if (Boolean(first) !== Boolean(second)) throw new Error("Give the pieces of both players, or of neither.");
    await changes.setResult(round, board, { points, score: first ? [Number(first), Number(second)] : undefined });
    element.close();
  };
  const choices = el(
    "div",
    {
      role: "radiogroup",
      "aria-label": "Result",
      // The pieces of the result that is being corrected would count for the wrong player.
      change: () => counts.forEach((input) => input.value === input.defaultValue && (input.value = "")),
    },
    ...results.map(([label], index) => el("label", { class: "check" }, radios[index], label)),
  );
  const labels = players.map((name, seat) => el("label", { class: "field" }, `${name}'s pieces`, counts[seat]));
  const fields = [
    isUnderWay && el("p", { class: "notice trouble" }, "This game is under way. Setting a result stops it."),
    choices,
    el("div", { class: "piece-counts" }, ...labels),
    el(
      "small",
      {},
      "The pieces are optional, and break ties. Everybody sees that you set this, and no rating changes.",
    ),
  ];
  const element = dialog(`Round ${round}, board ${board}`, requestForm("Set the result", submit, fields));
}
