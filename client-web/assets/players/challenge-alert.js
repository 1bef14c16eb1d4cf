/** @file Tells a player on any page of a challenge, and of a timed game or a tournament's round that has begun without them. */

/** @import { GameSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { button, el, set, sync } from "../views/dom.js";
import { icon } from "../views/icons.js";
import { roundText, terms } from "../views/text.js";
import { challengeButtons } from "./challenge-buttons.js";
import { Pairings } from "./pairings.js";
import { gameTitle, host, isChallenge, isWaitingForYou, opponents } from "./summary-words.js";

/**
 * Follows the player's games, for the alert and for the count in the header.
 * @param {App} app
 * @param {AbortSignal} signal
 */
export function followChallenges(app, signal) {
  const alert = new ChallengeAlert(app);
  app.main.before(alert.element);
  app.feed.follow("games", (list) => list && alert.update(list.games), signal);
  app.addEventListener("page-shown", () => alert.show(), { signal });
  document.addEventListener("visibilitychange", () => alert.show(), { signal });
}

/** A card that floats over the page, and never takes the focus. In a game it is one line until the player opens it. */
class ChallengeAlert {
  element = el("aside", { class: "alerts", "aria-label": "Challenges", "aria-live": "polite" });
  /** @type {GameSummary[]} */
  #games = [];
  /** @type {Set<string>} The player's timed rooms whose seat was taken since this page loaded, until they are visited. */
  #begun = new Set();
  /** @type {Set<string>} The rooms that have had their sound. */
  #announced = new Set();
  #pairings;
  #app;

  /**
   * Starts with nothing to show.
   * @param {App} app
   */
  constructor(app) {
    this.#app = app;
    this.#pairings = new Pairings(app);
  }

  /**
   * Takes the player's unfinished games.
   * @param {GameSummary[]} games
   */
  update(games) {
    const waited = this.#games.filter((it) => it.status === "waiting" && it.seats.length > 0).map(({ room }) => room);
    for (const { room, status, clock } of games) {
      if (clock && status === "playing" && waited.includes(room)) this.#begun.add(room);
    }
    this.#games = games;
    this.#pairings.update(games);
    this.show();
  }

  /** Shows the most pressing news that has not been put off. The room that is on the screen speaks for itself. */
  show() {
    const app = this.#app;
    const paired = this.#pairings.settle();
    const here = app.api.roomOf(location.pathname);
    this.#begun.delete(here ?? "");
    const elsewhere = this.#games.filter(({ room }) => room !== here);
    const begun = [...paired, ...elsewhere.filter(({ room }) => this.#begun.has(room))];
    const news = [...begun, ...elsewhere.filter(isChallenge)].filter(({ room }) => !app.tab.get(`put-off:${room}`));
    // The card stays on one challenge while others arrive, so that a press answers the one that was read.
    const shown = news.find(({ room }) => room === this.element.firstElementChild?.getAttribute("data-key"));
    const first = begun.includes(news[0]) ? news[0] : (shown ?? news[0]);
    if (news.some(({ room }) => !this.#announced.has(room))) app.sounds.play("notice");
    for (const { room } of news) this.#announced.add(room);
    sync(
      this.element,
      first ? [first] : [],
      ({ room }) => room,
      (game) => this.#card(game),
    );
    app.title.showElsewhere(
      first ? [isChallenge(first) ? `Challenge from ${host(first).name}` : "Your game has begun"] : [],
    );
    // The subscription does not follow the moves of a game with a running clock, so whose turn that is may be stale.
    app.header.showWaiting(elsewhere.filter((it) => isChallenge(it) || (it.days && isWaitingForYou(it))).length);
  }

  /**
   * One piece of news, with its buttons.
   * @param {GameSummary} game
   * @returns {HTMLElement}
   */
  #card(game) {
    const app = this.#app;
    const putOff = () => {
      app.tab.set(`put-off:${game.room}`, true);
      this.show();
    };
    const open = () => {
      set(card, { class: "alert opened" });
      card.focus();
    };
    const go = el("a", { class: "button primary", href: app.api.link(game.room) }, "Go to the game");
    const { tournament } = game;
    const news = tournament
      ? [el("span", {}, `Round ${tournament.round}: you play `), opponents(app, game)]
      : [opponents(app, game), el("span", {}, isChallenge(game) ? " challenges you" : " has joined your game")];
    const facts = tournament
      ? `${roundText(tournament)}. A late first move forfeits the game.`
      : `${gameTitle(app, game)} · ${terms(game)}`;
    const card = el(
      "div",
      { class: isChallenge(game) ? "alert challenge" : "alert", tabindex: -1 },
      el("p", { class: "news" }, ...news),
      button("View", open, { class: "view primary" }),
      button(icon("cross"), putOff, { class: "quiet", "aria-label": "Later" }),
      el("p", { class: "faint" }, facts),
      isChallenge(game) ? challengeButtons(app, game.room, host(game)) : el("p", { class: "row" }, go),
    );
    return card;
  }
}
