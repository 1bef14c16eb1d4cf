/** @file The dialog for a new game with all its options. It remembers the last choice. */

/** @import { Create, Description, TimeControl } from "protocol" */
/** @import { App } from "../app.js" */
import { chooseLevel, chosenLevel } from "../state/levels.js";
import { dialog } from "./dialog.js";
import { el, set, write } from "./dom.js";
import { choice, form, nameField } from "./fields.js";
import { levelName } from "./text.js";

/**
 * Opens the dialog.
 * @param {App} app
 * @param {Description[]} games
 * @param {Record<string, string>} [overrides] Choices that outrank the remembered ones.
 */
export async function newGame(app, games, overrides = {}) {
  const presets = await app.presets();
  const remembered = app.store.get("new-game");
  const last = { ...remembered, ...overrides };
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
      presets.levels.map((level) => [level, levelName(level)]),
    ),
    turns: choice("Match length", [["", "No limit"], ...limits]),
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
  // Each game has its own level and its own match length. Only one that need not end by itself starts with a limit.
  const adoptGame = () => {
    const { game, match_turns: turns } = games[fields.game.select.selectedIndex];
    fields.level.select.value = chosenLevel(app.store, game, presets.levels);
    fields.turns.select.value = remembered?.game === game ? remembered.turns : String(turns ?? "");
  };
  fields.game.select.addEventListener("change", adoptGame);
  const start = () => {
    const { game, level, opponent } = values();
    app.store.set("new-game", values());
    if (opponent === "computer") chooseLevel(app.store, game, level);
    else app.store.set("was-asked-name", true);
    app.sit({ type: "create", ...options(values(), presets.clocks) });
  };
  const grid = el(
    "div",
    { class: "fields", change: refresh },
    ...Object.values(fields).map(({ label }) => label),
    nameField(app.store),
  );
  adoptGame();
  refresh();
  dialog("New game", form(start, grid, note, el("button", { class: "primary" }, "Start the game")));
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
