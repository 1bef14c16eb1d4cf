/** @file Unfinished games as small boards, each with its opponent, whose turn it is, and the time left. */

/** @import { GameSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { confirm } from "../views/dialog.js";
import { button, el, set, sync, write } from "../views/dom.js";
import { Picture } from "../views/picture.js";
import { roundText, terms } from "../views/text.js";
import { attempt } from "./attempt.js";
import { challengeButtons } from "./challenge-buttons.js";
import {
  gameTitle,
  host,
  isChallenge,
  isWaitingForYou,
  opponents,
  scoreText,
  standingText,
  timeLeftText,
} from "./summary-words.js";

/** A list of tiles. A move redraws only the cells that it changed. */
export class Tiles {
  element = el("ul", { class: "tiles" });
  /** @type {WeakMap<Element, { picture?: Picture, standing: HTMLElement, score: HTMLElement, time: HTMLElement }>} */
  #parts = new WeakMap();
  /** @type {GameSummary[]} */
  #games = [];
  #shownAt = 0;
  #app;
  #hasButtons;

  /**
   * Starts empty.
   * @param {App} app
   * @param {AbortSignal} signal Stops the countdowns.
   * @param {boolean} hasButtons Whether a challenge can be answered or withdrawn from its tile.
   */
  constructor(app, signal, hasButtons) {
    const ticker = setInterval(() => this.#showTimes(), 1000);
    this.#app = app;
    this.#hasButtons = hasButtons;
    signal.addEventListener("abort", () => clearInterval(ticker));
  }

  /**
   * Shows games that have just arrived.
   * @param {GameSummary[]} games
   */
  show(games) {
    this.#games = games;
    this.#shownAt = Date.now();
    sync(
      this.element,
      games,
      ({ room, players }) => JSON.stringify([room, players]),
      (game) => this.#tile(game),
    );
    games.forEach((game, index) => {
      const parts = this.#parts.get(this.element.children[index]);
      if (!parts) return;
      parts.picture?.show({ board: game.board, last: game.last_move });
      write(parts.standing, standingText(game));
      write(parts.score, game.moves > 0 ? scoreText(game) : "");
      set(parts.standing, { class: `badge ${isWaitingForYou(game) ? "yours" : "plain"}` });
    });
    this.#showTimes();
  }

  /** Counts down the time that each game has left for its move. */
  #showTimes() {
    this.#games.forEach(({ time_left_ms: left }, index) => {
      const time = this.#parts.get(this.element.children[index])?.time;
      if (time) write(time, typeof left === "number" ? timeLeftText(left - (Date.now() - this.#shownAt)) : "");
    });
  }

  /**
   * Builds a game's tile, and leaves empty what a move changes.
   * @param {GameSummary} game
   * @returns {HTMLElement}
   */
  #tile(game) {
    const app = this.#app;
    const description = app.games.find((it) => it.game === game.game);
    const picture = description && new Picture(description, description.rows.length, description.columns.length);
    const parts = { picture, standing: el("span"), score: el("span"), time: el("small") };
    const words = el(
      "span",
      { class: "described" },
      opponents(app, game),
      " ",
      game.tournament && el("small", {}, `${roundText(game.tournament)} `),
      el("small", {}, `${gameTitle(app, game)} · ${terms(isChallenge(game) ? game : { ...game, turns: null })}`),
      " ",
      el("span", { class: "standing" }, parts.standing, " ", parts.score, " ", parts.time),
    );
    const link = el("a", { href: app.api.link(game.room) }, picture?.element, words);
    const tile = el("li", {}, link, this.#hasButtons && this.#buttons(game));
    this.#parts.set(tile, parts);
    return tile;
  }

  /**
   * The buttons that answer a challenge, or withdraw the player's own room while it waits.
   * @param {GameSummary} game
   * @returns {HTMLElement | false}
   */
  #buttons(game) {
    const app = this.#app;
    if (isChallenge(game)) return challengeButtons(app, game.room, host(game));
    const withdraw = () => attempt(() => app.api.send("DELETE", `me/challenges/${game.room}`));
    const ask = () => confirm("Withdraw this game? Nobody has taken its seat.", "Withdraw", withdraw);
    return game.status === "waiting" && el("p", { class: "row" }, button("Withdraw", ask));
  }
}
