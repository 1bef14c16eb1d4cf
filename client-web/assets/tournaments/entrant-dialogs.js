/** @file The dialogs that add, excuse and withdraw an entrant. */

/** @import { Standing, TournamentSummary } from "protocol" */
/** @import { Changes } from "./changes.js" */
import { attempt, requestForm } from "../players/attempt.js";
import { confirm, dialog } from "../views/dialog.js";
import { button, el } from "../views/dom.js";
import { checkbox } from "../views/fields.js";

/**
 * Whether any round has yet to begin, so that entering, sitting out and withdrawing still mean something.
 * @param {TournamentSummary} tournament
 * @returns {boolean}
 */
export function hasRoundsToCome({ status, round, planned_rounds: planned }) {
  return status === "waiting" || (status === "playing" && round < planned);
}

/**
 * Asks the organiser for a player's name, and enters that player.
 * @param {Changes} changes
 */
export function addPlayerDialog(changes) {
  const name = el("input", { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const submit = async () => {
    if (!name.value.trim()) throw new Error("Type the name with which the player signs in.");
    await changes.enter(name.value.trim());
    element.close();
  };
  const fields = [
    el("label", { class: "field" }, "Player's name", name),
    el("small", {}, "They need an account here. They play from the next round, and start with no points."),
  ];
  const element = dialog("Add a player", requestForm("Add", submit, fields));
}

/**
 * Offers the organiser what can be done with one entrant.
 * @param {TournamentSummary} tournament
 * @param {Standing} standing
 * @param {Changes} changes
 */
export function manageDialog(tournament, standing, changes) {
  const { player, withdrawn } = standing;
  const choice = (/** @type {string} */ label, /** @type {() => void} */ then) =>
    button(label, () => {
      element.close();
      then();
    });
  const choices = withdrawn
    ? [choice("Enter them again", () => attempt(() => changes.enter(player)))]
    : [
        choice("Excuse from a round…", () => excuseDialog(tournament, standing, changes, false)),
        choice("Withdraw…", () => confirmWithdrawal(player, changes, false)),
      ];
  const element = dialog(player, el("p", { class: "row" }, ...choices));
}

/**
 * Asks which of the rounds to come an entrant sits out.
 * @param {TournamentSummary} tournament
 * @param {Standing} standing
 * @param {Changes} changes
 * @param {boolean} isOwn Whether the entrant is the one who is asked.
 */
export function excuseDialog({ round, planned_rounds: planned }, { player, excused = [] }, changes, isOwn) {
  const last = Math.max(planned, round + 1, ...excused);
  const boxes = Array.from({ length: last - round }, (_, index) => {
    const number = round + 1 + index;
    return { number, isStored: excused.includes(number), ...checkbox(`Round ${number}`, excused.includes(number)) };
  });
  const submit = async () => {
    for (const box of boxes.filter(({ input, isStored }) => input.checked !== isStored)) {
      await changes.excuse(player, box.number, !box.isStored);
      box.isStored = !box.isStored;
    }
    element.close();
  };
  const fields = [
    el("p", { class: "faint" }, "Tick the rounds to sit out. They bring no point."),
    el("div", { class: "round-boxes" }, ...boxes.map(({ label }) => label)),
  ];
  const element = dialog(isOwn ? "Sit out a round" : `Excuse ${player}`, requestForm("Save", submit, fields));
}

/**
 * Asks, and then withdraws an entrant.
 * @param {string} player
 * @param {Changes} changes
 * @param {boolean} isOwn Whether the entrant is the one who is asked.
 */
export function confirmWithdrawal(player, changes, isOwn) {
  const question = `Withdraw ${isOwn ? "" : `${player} `}from the rounds to come? A game under way goes on.`;
  confirm(question, "Withdraw", () => attempt(() => changes.withdraw(player)), "danger");
}
