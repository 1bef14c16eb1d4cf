/** @file A file of many games, as a list that can be searched. */

/** @import { RecordEntry } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { GameFile } from "./memory.js" */
import { button, el, set, write } from "../views/dom.js";
import { form } from "../views/fields.js";
import { count } from "../views/text.js";
import { goTo } from "./address.js";
import { resultText } from "./words.js";

/** @typedef {{ index: number, title: string, details: string, isReadable: boolean, words: string }} Row */

/**
 * Builds the page. The search, and how many games it lists, are kept for a return to it.
 * @param {App} app
 * @param {GameFile} file
 * @returns {HTMLElement}
 */
export function filePage(app, file) {
  const BATCH = 100;
  const rows = file.games.map(describe);
  /** @type {{ search: string, limit: number, opened?: number }} */
  const view = app.tab.get("study:file-view") ?? { search: "", limit: BATCH };
  const list = el("ol", { class: "file-games", "aria-label": "Games in the file" });
  const status = el("p", { class: "faint", role: "status" });
  const update = (/** @type {Partial<typeof view>} */ change) =>
    app.tab.set("study:file-view", Object.assign(view, change));
  const open = (/** @type {number} */ index) => {
    update({ opened: index });
    openEntry(app, file, index);
  };
  const show = () => {
    const found = search(rows, view.search);
    const total = count(rows.length, "game");
    list.replaceChildren(...found.slice(0, view.limit).map((row) => item(row, row.index === view.opened, open)));
    write(status, found.length === rows.length ? total : `${found.length || "None"} of ${total}`);
    set(more, { hidden: found.length <= view.limit });
  };
  const more = button("Show more", () => {
    update({ limit: view.limit + BATCH });
    show();
    list.children[view.limit - BATCH]?.querySelector("button")?.focus();
  });
  const input = el("input", {
    type: "search",
    value: view.search,
    placeholder: "Name, event, date, number",
  });
  input.addEventListener("input", () => {
    update({ search: input.value, limit: BATCH });
    show();
  });
  show();
  // The app scrolls each new page to its top, so the return to the game that was opened comes after that.
  requestAnimationFrame(() => /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"))?.focus());
  app.title.show([], `Study · ${file.name}`);
  const searchForm = form(
    () => list.querySelector("button")?.focus(),
    el("label", { class: "field" }, "Search the games", input),
  );
  return el(
    "section",
    { class: "card study-card" },
    el("h1", { dir: "auto" }, file.name),
    searchForm,
    status,
    list,
    more,
  );
}

/**
 * Shows one of a file's games on the board.
 * @param {App} app
 * @param {GameFile} file
 * @param {number} index That of a game which could be read.
 */
export function openEntry(app, { id, games }, index) {
  const game = games[index];
  if ("record" in game)
    goTo(app, { source: { key: `${id} ${index}`, text: game.record, isSaved: true, file: { id, index } } });
}

/**
 * What the list says of a game, or of why it cannot be read.
 * @param {RecordEntry} game
 * @param {number} index
 * @returns {Row}
 */
function describe(game, index) {
  if ("error" in game)
    return { index, title: "Cannot be read", details: game.error, isReadable: false, words: fold(game.error) };
  const tags = game.tags ?? [];
  const occasion = tags.filter(([name]) => ["Event", "Round", "Date"].includes(name)).map(([, value]) => value);
  const title = game.players.join(" – ");
  const details = [resultText(game.result, game.players, game.score), count(game.moves, "move"), ...occasion].join(
    " · ",
  );
  return {
    index,
    title,
    details,
    isReadable: true,
    words: fold([title, details, ...tags.map(([, value]) => value)].join(" ")),
  };
}

/**
 * The rows that hold every word of a search. A number alone also finds the game at that place, which comes first.
 * @param {Row[]} rows
 * @param {string} text
 * @returns {Row[]}
 */
function search(rows, text) {
  const words = fold(text).split(/\s+/);
  const numbered = rows[Number(text) - 1];
  const found = rows.filter((row) => row !== numbered && words.every((word) => row.words.includes(word)));
  return numbered ? [numbered, ...found] : found;
}

/**
 * A text in lower case and without accents, so that a search need match neither.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * One game of the list.
 * @param {Row} row
 * @param {boolean} wasOpened Whether it is the one that was last chosen here.
 * @param {(index: number) => void} open
 * @returns {HTMLElement}
 */
function item({ index, title, details, isReadable }, wasOpened, open) {
  const text = el(
    "span",
    { class: "described" },
    el("b", {}, `${index + 1}. `, el("bdi", {}, title)),
    " ",
    el("small", {}, details),
  );
  return el("li", {}, isReadable ? button(text, () => open(index), { "aria-current": wasOpened && "true" }) : text);
}
