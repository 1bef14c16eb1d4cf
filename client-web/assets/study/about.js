/** @file The card that shows a game as it was recorded, and leads back to its room or its file. */

/** @import { App } from "../app.js" */
/** @import { Study } from "./study.js" */
import { button, el } from "../views/dom.js";
import { pieceIcon } from "../views/picture.js";
import { clockText, count, levelName } from "../views/text.js";
import { goTo } from "./address.js";
import { openEntry } from "./file-page.js";
import { help } from "./help.js";
import { savedFile } from "./memory.js";
import { recordedName, resultText } from "./words.js";

/**
 * Builds the card.
 * @param {App} app
 * @param {Study} study
 * @returns {HTMLElement}
 */
export function about(app, study) {
  const { game, recorded, source, tree } = study;
  const { clock, tags, played, result } = recorded;
  const isGame = tree.gameLength > 0 || Boolean(result);
  const terms = [clock && clockText(clock), played.line.turns && `${count(played.line.turns, "turn")} each`];
  const players = recorded.players.map(({ level }, seat) =>
    el(
      "p",
      { class: "person" },
      pieceIcon(game, seat),
      el("bdi", {}, recordedName(study, seat)),
      level && el("small", {}, levelName(level)),
    ),
  );
  const facts = tags.flatMap(([name, value]) => [el("dt", {}, name), el("dd", { dir: "auto" }, value)]);
  const links = el(
    "p",
    { class: "row links" },
    source.room && el("a", { class: "link", href: app.api.link(source.room) }, "Go to the room"),
    button("Keys and marks", () => help(), { class: "link" }),
  );
  return el(
    "section",
    { class: "card record", "aria-label": "The game" },
    el(
      "div",
      {},
      el("h1", {}, game.title),
      el("p", { class: "faint" }, ["Study board", ...terms].filter(Boolean).join(" · ")),
    ),
    isGame && el("div", {}, ...players, el("p", {}, el("b", {}, recordedResult(study)))),
    facts.length > 0 && el("dl", {}, ...facts),
    fileButtons(app, study),
    links,
  );
}

/**
 * How the recorded game ended, in words.
 * @param {Study} study
 * @returns {string}
 */
export function recordedResult(study) {
  const { recorded, tree } = study;
  const names = [0, 1].map((seat) => recordedName(study, seat));
  return resultText(recorded.result, names, tree.main[tree.gameLength].position?.state.score ?? [0, 0]);
}

/**
 * The way to the other games of the file that this one came from, while the tab still has it.
 * @param {App} app
 * @param {Study} study
 * @returns {HTMLElement | undefined}
 */
function fileButtons(app, { source }) {
  const file = savedFile(app.tab, source.file?.id);
  if (!file || !source.file) return undefined;
  const { index } = source.file;
  const neighbour = (/** @type {string} */ label, /** @type {number} */ other) =>
    button(label, () => openEntry(app, file, other), { disabled: other < 0, "aria-label": `${label} game` });
  const before = file.games.findLastIndex((game, other) => other < index && "record" in game);
  const after = file.games.findIndex((game, other) => other > index && "record" in game);
  const list = button("All games", () => goTo(app, { fileId: file.id }));
  return el(
    "div",
    { class: "in-file" },
    el("p", { class: "faint" }, `Game ${index + 1} of ${file.games.length} in `, el("bdi", {}, file.name)),
    el("p", { class: "row" }, neighbour("Previous", before), list, neighbour("Next", after)),
  );
}
