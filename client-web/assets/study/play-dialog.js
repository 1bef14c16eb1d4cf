/** @file The dialog that starts a real game from the position on the study board. */

/** @import { Create } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Study } from "./study.js" */
import { chooseLevel, chosenLevel } from "../state/levels.js";
import { dialog } from "../views/dialog.js";
import { el, set, write } from "../views/dom.js";
import { choice, form } from "../views/fields.js";
import { levelName } from "../views/text.js";
import { sideName } from "./words.js";

/**
 * Opens the dialog. The side to move is the user's, unless they choose the other.
 * @param {App} app
 * @param {Study} study
 */
export function playDialog(app, study) {
  const { game, current, mover, requests } = study;
  const { levels } = app.presets;
  const sides = ["me", "opponent"].map((first, seat) => [
    first,
    sideName(game, seat) + (seat === mover ? ", to move" : ""),
  ]);
  const opponents = { computer: "The computer", human: "Somebody I invite", local: "Somebody at this device" };
  const opponent = choice("Opponent", Object.entries(opponents));
  const side = choice("Your side", sides, sides[mover ?? 0][0]);
  const level = choice(
    "Level",
    levels.map((it) => [it, levelName(it)]),
    chosenLevel(app.store, game.game, levels),
  );
  const problem = el("p", { class: "problem", role: "alert" });
  const change = () => {
    set(level.label, { hidden: opponent.select.value !== "computer" });
    set(side.label, { hidden: opponent.select.value === "local" });
  };
  const start = async () => {
    const options = /** @type {Create} */ ({
      opponent: opponent.select.value,
      first: side.label.hidden ? "me" : side.select.value,
      level: level.label.hidden ? undefined : level.select.value,
    });
    try {
      const { record } = await requests.positions(study.lineTo(current), current.number);
      if (!element.isConnected) return;
      if (options.level) chooseLevel(app.store, game.game, options.level);
      app.seating.sit({ type: "create", record, ...options });
    } catch (error) {
      write(problem, /** @type {Error} */ (error).message);
    }
  };
  const fields = el("div", { class: "fields", change }, opponent.label, side.label, level.label);
  const note = el("p", { class: "faint" }, "This starts a new game. Going back returns to the study board.");
  const element = dialog(
    "Play from here",
    form(start, fields, note, problem, el("button", { class: "primary" }, "Start the game")),
  );
}
