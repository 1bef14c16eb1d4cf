/** @file The form that announces a tournament. As it stands, it makes a Swiss for a club night. */

/** @import { NewTournament, Presets, TournamentSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { requestForm } from "../players/attempt.js";
import { el, set } from "../views/dom.js";
import { checkbox, choice } from "../views/fields.js";
import { clockText, count, daysText } from "../views/text.js";
import { durationText } from "./words.js";

/** @typedef {ReturnType<typeof choices>} Choices */

/**
 * Builds the page. It asks for the club's key only if this browser has none, or has a wrong one.
 * @param {App} app
 * @returns {Node}
 */
export function announcePage(app) {
  const { player, accounts } = app.session;
  const name = el("input", { value: `${player}'s tournament`, required: true, autocomplete: "off" });
  const fields = choices(app);
  const isPublic = checkbox("List it in the lobby", true);
  const rated = checkbox("Rated");
  const key = el("input", { type: "password", autocomplete: "off" });
  const keyLabel = el("label", { class: "field", hidden: !accounts?.key || Boolean(app.key) }, "The club's key", key);
  const submit = async () => {
    const typedKey = keyLabel.hidden ? undefined : key.value;
    const terms = { name: name.value.trim(), public: isPublic.input.checked, rated: rated.input.checked };
    try {
      /** @type {TournamentSummary} */
      const { id } = await app.api.send("POST", "tournaments", {
        ...terms,
        ...options(fields, app.presets),
        key: (typedKey ?? app.key) || undefined,
      });
      if (typedKey) app.store.set("key", typedKey);
      if (page.isConnected) app.replace(app.api.tournamentLink(id));
    } catch (failure) {
      if (/** @type {{ code?: string }} */ (failure).code === "bad_key") {
        set(keyLabel, { hidden: false });
        key.select();
      }
      throw failure;
    }
  };
  const grid = (/** @type {{ label: HTMLElement }[]} */ ...parts) =>
    el("div", { class: "fields" }, ...parts.map(({ label }) => label));
  const rare = grid(fields.rounds, fields.turns, fields.pause, fields.firstMove);
  const form = requestForm("Announce it", submit, [
    el("label", { class: "field" }, "Name", name),
    grid(fields.game, fields.clock),
    fields.system.label,
    grid(isPublic, rated),
    el("details", {}, el("summary", {}, "More options"), rare),
    keyLabel,
  ]);
  const page = el("section", { class: "card narrow announce" }, el("h1", {}, "Organise a tournament"), form);
  name.addEventListener("focus", () => name.value === name.defaultValue && name.select());
  form.addEventListener("change", () => showApplicable(app, fields));
  showApplicable(app, fields);
  app.title.show([], "Organise a tournament · Odd Clusters");
  return page;
}

/**
 * The form's lists of choices. An empty value leaves the choice to the server.
 * @param {App} app
 */
function choices({ games, presets }) {
  const MAX_ROUNDS = 30;
  const listing = (/** @type {number[]} */ values, /** @type {(value: number) => string} */ words) =>
    values.map((value) => [String(value), words(value)]);
  const systems = {
    swiss: "Swiss: a few rounds",
    round_robin: "Round robin: all meet once",
    double: "Round robin: all meet twice",
  };
  const titles = games.map(({ game, title }) => [game, title]);
  const clocks = presets.clocks.map(clockText).map((clock) => [clock, clock]);
  const days = (presets.days ?? []).map((days) => [`${days}d`, daysText(days)]);
  const numbers = Array.from({ length: MAX_ROUNDS }, (_, index) => index + 1);
  const rounds = listing(numbers, (it) => count(it, "round"));
  const limits = listing(presets.turns, (it) => `${it} turns each`);
  const pauses = listing([10, 30, 60, 120, 300, 600, 3600, 86_400], (it) => `After ${durationText(it)}`);
  const waits = listing([30, 60, 120, 300, 600, 1800, 10_800], durationText);
  return {
    game: choice("Game", titles),
    clock: choice("Clock", [...clocks, ...days], "5+3"),
    system: choice("Pairing", Object.entries(systems)),
    rounds: choice("Rounds", [["", "To suit the entries"], ...rounds]),
    turns: choice("Match length", [["", ""], ...limits]),
    pause: choice("Next round starts", [["", "When I say"], ...pauses]),
    firstMove: choice("Time for a first move", waits, "120"),
  };
}

/**
 * Hides the choices that the others make pointless, and names the chosen game's usual length.
 * @param {App} app
 * @param {Choices} fields
 */
function showApplicable({ games }, { game, clock, system, rounds, turns, firstMove }) {
  const usual = games[game.select.selectedIndex].match_turns;
  turns.select.options[0].text = usual ? `The usual ${usual} turns` : "No limit";
  set(rounds.label, { hidden: system.select.value !== "swiss" });
  set(firstMove.label, { hidden: clock.select.value.endsWith("d") });
}

/**
 * The lists' values as fields of the request. A hidden list gives none.
 * @param {Choices} fields
 * @param {Presets} presets
 * @returns {Omit<NewTournament, "name">}
 */
function options({ game, clock, system, rounds, turns, pause, firstMove }, { clocks, days }) {
  const number = (/** @type {Choices["game"]} */ { label, select }) =>
    label.hidden || !select.value ? undefined : Number(select.value);
  return {
    game: game.select.value,
    system: system.select.value === "swiss" ? "swiss" : "round_robin",
    double: system.select.value === "double",
    clock: clocks.find((it) => clockText(it) === clock.select.value),
    days: days?.find((it) => `${it}d` === clock.select.value),
    rounds: number(rounds),
    turns: number(turns),
    pause_seconds: number(pause),
    first_move_seconds: number(firstMove),
  };
}
