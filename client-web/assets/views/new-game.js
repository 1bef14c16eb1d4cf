/** @file The dialog for a new game with all its options. It remembers the last choice. */

/** @import { Create, Presets, Profile } from "protocol" */
/** @import { App } from "../app.js" */
import { chooseLevel, chosenLevel } from "../state/levels.js";
import { dialog } from "./dialog.js";
import { el, set, write } from "./dom.js";
import { checkbox, choice, form, nameField } from "./fields.js";
import { clockText, daysText, levelName } from "./text.js";

/**
 * Opens the dialog.
 * @param {App} app
 * @param {Record<string, string>} [overrides] Choices that outrank the remembered ones. `invite` is a player's name.
 */
export function newGame(app, overrides = {}) {
  const { games, presets } = app;
  const { player } = app.session;
  const remembered = app.store.get("new-game");
  const fields = choices(app, { ...remembered, ...overrides });
  const invite = el("input", {
    value: overrides.invite,
    autofocus: overrides.opponent === "player" && !overrides.invite,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const inviteLabel = el("label", { class: "field" }, "Player's name", invite);
  const rated = checkbox("Rated", Boolean(app.store.get("player:new-game-rated")));
  const opening = checkbox("Random opening", Boolean(app.store.get("new-game-random-opening")));
  const note = el("p", { class: "faint" });
  const problem = el("p", { class: "problem", role: "alert" });
  const values = () => Object.fromEntries(Object.entries(fields).map(([name, { select }]) => [name, select.value]));
  const isRated = () => !rated.label.hidden && rated.input.checked;
  const isRandom = () => !opening.label.hidden && opening.input.checked;
  const refresh = () => {
    const game = games[fields.game.select.selectedIndex];
    const opponent = fields.opponent.select.value;
    const isRemote = opponent !== "computer" && opponent !== "local";
    set(rated.label, { hidden: !player || !isRemote });
    set(opening.label, { hidden: !game.random_opening || isRated() });
    set(inviteLabel, { hidden: opponent !== "player" });
    set(invite, { required: opponent === "player" });
    set(fields.first.label, { hidden: opponent === "local" });
    set(fields.level.label, { hidden: opponent !== "computer" });
    const needsLimit = (opponent === "public" || isRated()) && Boolean(game.match_turns);
    allow(fields.turns.select, (value) => Boolean(value) || !needsLimit, String(game.match_turns));
    const fitsClock = (/** @type {string} */ value) => (value ? isRemote || !value.endsWith("d") : !isRated());
    allow(fields.clock.select, fitsClock, isRated() ? "5+3" : "");
    const isOpenEnded = game.agree_after && !fields.turns.select.value;
    const ending = isOpenEnded ? "With no limit, this game usually ends by agreement." : "";
    const notes = [
      game.opening ?? ending,
      isRated() && "A rated game has no takeback.",
      isRandom() && "The game starts after eight moves that leave both sides about level.",
    ];
    write(note, notes.filter(Boolean).join(" "));
    write(problem, "");
  };
  // Each game has its own level and its own match length. Only one that need not end by itself starts with a limit.
  const adoptGame = () => {
    const { game, match_turns: turns } = games[fields.game.select.selectedIndex];
    fields.level.select.value = chosenLevel(app.store, game, presets.levels);
    fields.turns.select.value = remembered?.game === game ? remembered.turns : String(turns ?? "");
  };
  fields.game.select.addEventListener("change", adoptGame);
  const start = async () => {
    const { game, level, opponent } = values();
    const request = { ...options(values(), presets), ...(isRated() && { rated: true }) };
    if (isRandom()) request.random_opening = true;
    app.store.set("new-game", values());
    app.store.set("new-game-random-opening", opening.input.checked);
    if (player) app.store.set("player:new-game-rated", rated.input.checked);
    if (opponent === "computer") chooseLevel(app.store, game, level);
    else app.store.set("was-asked-name", true);
    try {
      if (opponent === "player") request.invite = await findOpponent(app, invite.value.trim());
      if (element.isConnected) app.seating.sit({ type: "create", ...request });
    } catch (error) {
      write(problem, /** @type {Error} */ (error).message);
      invite.focus();
      // On a small screen the message would be behind the button, which stays in view.
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  const [gameLabel, opponentLabel, ...rest] = Object.values(fields).map(({ label }) => label);
  const last = player ? rated.label : nameField(app.store);
  const labels = [gameLabel, opponentLabel, inviteLabel, opening.label, ...rest, last];
  const grid = el("div", { class: "fields", change: refresh }, ...labels);
  adoptGame();
  refresh();
  const element = dialog(
    "New game",
    form(start, grid, note, problem, el("button", { class: "primary" }, "Start the game")),
  );
}

/**
 * The form's lists of choices. A clock's value is like `5+3`, or `3d` for days.
 * @param {App} app
 * @param {Record<string, string>} last The values to start with.
 */
function choices({ games, presets, session }, last) {
  const opponents = {
    computer: "The computer",
    human: "Somebody I invite",
    ...(session.player && { player: "A player, by name" }),
    public: "Anybody, from the lobby",
    local: "Somebody at this device",
  };
  const titles = games.map((game) => [game.game, game.title]);
  const openers = Object.entries({ me: "Me", opponent: "My opponent", random: "Toss a coin" });
  const levels = presets.levels.map((level) => [level, levelName(level)]);
  const limits = presets.turns.map((turns) => [String(turns), `${turns} turns each`]);
  const clocks = presets.clocks.map(clockText).map((clock) => [clock, clock]);
  const days = (presets.days ?? []).map((days) => [`${days}d`, daysText(days)]);
  return {
    game: choice("Game", titles, last.game),
    opponent: choice("Opponent", Object.entries(opponents), last.opponent),
    first: choice("Who opens", openers, last.first),
    level: choice("Level", levels),
    turns: choice("Match length", [["", "No limit"], ...limits]),
    clock: choice("Clock", [["", "None"], ...clocks, ...days], last.clock),
  };
}

/**
 * Disables the options that do not fit the other choices, and moves off the chosen one if it is among them.
 * @param {HTMLSelectElement} select
 * @param {(value: string) => boolean} fits
 * @param {string} preferred The value to move to, if it fits.
 */
function allow(select, fits, preferred) {
  const values = [...select.options].map(({ value }) => value).filter(fits);
  for (const option of select.options) set(option, { disabled: !fits(option.value) });
  if (!values.includes(select.value)) select.value = values.includes(preferred) ? preferred : values[0];
}

/**
 * The registered spelling of a name that was typed. It throws if that is nobody whom the player could challenge, so
 * that a slip is mended in the form.
 * @param {App} app
 * @param {string} typed
 * @returns {Promise<string>}
 */
async function findOpponent(app, typed) {
  if (!/[^.]/.test(typed)) throw new Error("Type the name of the player whom you challenge.");
  /** @type {Profile} */
  const { name } = await app.api.get(`players/${encodeURIComponent(typed)}`);
  if (name === app.session.player) throw new Error("That is your own name. Type your opponent's.");
  return name;
}

/**
 * The form's values as the options of a room.
 * @param {Record<string, string>} values
 * @param {Presets} presets
 * @returns {Create}
 */
function options({ game, opponent, first, level, turns, clock }, { clocks, days }) {
  return /** @type {Create} */ ({
    game,
    opponent: opponent === "public" || opponent === "player" ? "human" : opponent,
    public: opponent === "public",
    first: opponent === "local" ? "me" : first,
    level: opponent === "computer" ? level : undefined,
    turns: Number(turns) || undefined,
    clock: clocks.find((it) => clockText(it) === clock),
    days: days?.find((it) => `${it}d` === clock),
  });
}
