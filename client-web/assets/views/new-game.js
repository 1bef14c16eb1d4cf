/** @file The dialog for a new game with all its options. It remembers the last choice. */

/** @import { Create, Description, TimeControl } from "protocol" */
/** @import { App } from "../app.js" */
import { dialog } from "./dialog.js";
import { el, set, write } from "./dom.js";
import { form, nameField } from "./fields.js";

/**
 * Opens the dialog.
 * @param {App} app
 * @param {Description[]} games
 * @param {Record<string, string>} [overrides] Choices that outrank the remembered ones.
 */
export async function newGame(app, games, overrides = {}) {
  const presets = await app.presets();
  const last = { ...app.store.get("new-game"), ...overrides };
  const opponents = {
    computer: "The computer",
    human: "Somebody I invite",
    public: "Anybody, from the lobby",
    local: "Somebody at this device",
  };
  const limits = presets.turns.map((turns) => [String(turns), `${turns} turns each`]);
  const clocks = presets.clocks.map(clockText).map((clock) => [clock, clock]);
  const fields = {
    game: choice(
      "Game",
      games.map((game) => [game.game, game.title]),
      last.game,
    ),
    opponent: choice("Opponent", Object.entries(opponents), last.opponent),
    first: choice(
      "Who opens",
      Object.entries({ me: "Me", opponent: "My opponent", random: "Toss a coin" }),
      last.first,
    ),
    level: choice(
      "Level",
      presets.levels.map((level) => [level, level[0].toUpperCase() + level.slice(1)]),
      last.level,
    ),
    turns: choice("Match length", [["", "No limit"], ...limits], last.turns),
    clock: choice("Clock", [["", "None"], ...clocks], last.clock),
  };
  const note = el("p", { class: "faint" });
  const values = () => Object.fromEntries(Object.entries(fields).map(([name, { select }]) => [name, select.value]));
  const refresh = () => {
    const game = games[fields.game.select.selectedIndex];
    const opponent = fields.opponent.select.value;
    const needsLimit = opponent === "public" && Boolean(game.match_turns);
    set(fields.turns.select.options[0], { disabled: needsLimit });
    if (needsLimit) fields.turns.select.value ||= String(game.match_turns);
    set(fields.first.label, { hidden: opponent === "local" });
    set(fields.level.label, { hidden: opponent !== "computer" });
    const isOpenEnded = game.agree_after && !fields.turns.select.value;
    write(note, game.opening ?? (isOpenEnded ? "With no limit, this game usually ends by agreement." : ""));
  };
  // Skill shows best in a match of fixed length.
  fields.level.select.addEventListener("change", () => {
    const turns = fields.level.select.value !== "random" && games[fields.game.select.selectedIndex].match_turns;
    if (turns) fields.turns.select.value ||= String(turns);
  });
  const start = () => {
    app.store.set("new-game", values());
    app.sit({ type: "create", ...options(values(), presets.clocks) });
  };
  const grid = el(
    "div",
    { class: "fields", change: refresh },
    ...Object.values(fields).map(({ label }) => label),
    nameField(app.store),
  );
  refresh();
  dialog("New game", form(start, grid, note, el("button", { class: "primary" }, "Start the game")));
}

/**
 * A labelled choice, set to an earlier value if that is still offered.
 * @param {string} text
 * @param {string[][]} choices Values, each with its words.
 * @param {string} [earlier]
 * @returns {{ label: HTMLLabelElement, select: HTMLSelectElement }}
 */
function choice(text, choices, earlier) {
  const select = el(
    "select",
    { "aria-label": text },
    ...choices.map(([value, words]) => el("option", { value, selected: value === earlier }, words)),
  );
  return { label: el("label", { class: "field" }, text, select), select };
}

/**
 * A time control as people write it: minutes, and the seconds that each move adds.
 * @param {TimeControl} clock
 * @returns {string}
 */
function clockText(clock) {
  return `${clock.initial_ms / 60_000}+${clock.increment_ms / 1000}`;
}

/**
 * The form's values as the options of a room.
 * @param {Record<string, string>} values
 * @param {TimeControl[]} clocks The time controls that the form lists.
 * @returns {Create}
 */
function options({ game, opponent, first, level, turns, clock }, clocks) {
  return /** @type {Create} */ ({
    game,
    opponent: opponent === "public" ? "human" : opponent,
    public: opponent === "public",
    first: opponent === "local" ? "me" : first,
    level: opponent === "computer" ? level : undefined,
    turns: Number(turns) || undefined,
    clock: clocks.find((it) => clockText(it) === clock),
  });
}
