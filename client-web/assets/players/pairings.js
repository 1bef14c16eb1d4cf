/** @file Takes an entrant to their board when a tournament's round starts, if that interrupts nothing. */

/** @import { GameSummary } from "protocol" */
/** @import { App } from "../app.js" */

/**
 * The player's tournament games. Each gets one chance to take over the tab, when the tab is next in view. A game that
 * any of the browser's tabs has opened gets none.
 */
export class Pairings {
  static #REMEMBERED = 50;

  /** @type {GameSummary[]} */
  #games = [];
  /** @type {Set<string>} The rooms that have had their chance. */
  #decided = new Set();
  #hasList = false;
  #app;

  /**
   * Starts with no games.
   * @param {App} app
   */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Takes the player's unfinished games. A slow game that began before the page was loaded never takes it over.
   * @param {GameSummary[]} games
   */
  update(games) {
    this.#games = games.filter(({ tournament }) => tournament);
    for (const { room, days } of this.#games) if (days && !this.#hasList) this.#decided.add(room);
    this.#hasList = true;
  }

  /**
   * Goes to a new game if it may, and gives the other games of which the player should be told: every timed one, and
   * the slow ones that they have not seen.
   * @returns {GameSummary[]}
   */
  settle() {
    const app = this.#app;
    const here = app.api.roomOf(location.pathname);
    /** @type {string[]} */
    const opened = app.store.get("player:opened-pairings") ?? [];
    const isNew = (/** @type {GameSummary} */ { room, moves, seats }) => !opened.includes(room) && moves <= seats[0];
    if (here && !opened.includes(here) && this.#games.some(({ room }) => room === here)) {
      app.store.set("player:opened-pairings", [here, ...opened].slice(0, Pairings.#REMEMBERED));
    }
    const elsewhere = this.#games.filter(({ room }) => room !== here);
    const isInView = !document.hidden && !app.main.querySelector(".loading");
    const undecided = isInView ? elsewhere.filter((game) => isNew(game) && !this.#decided.has(game.room)) : [];
    for (const { room } of undecided) this.#decided.add(room);
    const next = undecided.find((game) => mayOpen(app, game));
    if (next) {
      app.sounds.play("notice");
      app.go(app.api.link(next.room));
    }
    return elsewhere.filter((game) => game !== next && (!game.days || isNew(game)));
  }
}

/**
 * Whether a game may replace the present page. A slow game replaces only its tournament's. A timed one replaces any page
 * that is only being read: no game of the player's own, no dialog, and nothing typed.
 * @param {App} app
 * @param {GameSummary} game
 * @returns {boolean}
 */
function mayOpen({ api, main, guard }, { days, tournament }) {
  const isForReading = main.querySelector(":is(.home, .players-page, .game-page[data-status], .invitation-page)");
  const hasTyped = [...main.querySelectorAll("input")].some(
    ({ type, value, defaultValue }) => ["text", "password"].includes(type) && value !== defaultValue,
  );
  if (!isForReading || hasTyped || guard.isPlaying || main.querySelector("dialog")) return false;
  return !days || location.href === api.tournamentLink(tournament?.id ?? "");
}
