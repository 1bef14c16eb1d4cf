/** @file The games that somebody has going: the page of them all, and the first few on the home page. */

/** @import { GameList, GameSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { poll } from "../state/poll.js";
import { isUnfinished } from "../state/seats.js";
import { button, el, set, write } from "../views/dom.js";
import { newGame } from "../views/new-game.js";
import { count } from "../views/text.js";
import { adoptableSeats } from "./adoption.js";
import { attempt } from "./attempt.js";
import { frame } from "./frame.js";
import { guestSummaries } from "./guest-summaries.js";
import { isWaitingForYou } from "./summary-words.js";
import { Tiles } from "./tiles.js";

/**
 * The home page's card with a player's most pressing games. It is hidden while there are none.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function currentGames(app, signal) {
  const SHOWN = 3;
  const tiles = new Tiles(app, signal, false);
  const link = el("a", { class: "link", href: app.api.page("me/games") });
  const heading = el("div", { class: "heading" }, el("h2", {}, "Your games"), link);
  const section = el("section", { class: "card", hidden: true }, heading, tiles.element);
  const show = (/** @type {GameList | undefined} */ list) => {
    if (!list) return;
    tiles.show(list.games.slice(0, SHOWN));
    write(link, list.games.length > SHOWN && !list.next ? `All ${list.games.length} games` : "All games");
    set(section, { hidden: list.games.length === 0 });
  };
  app.feed.follow("boards", show, signal);
  return section;
}

/**
 * Builds the page of unfinished games. A player's follow each move, and a guest's are fetched now and then.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Node}
 */
export function gamesPage(app, signal) {
  const { player } = app.session;
  const tiles = new Tiles(app, signal, Boolean(player));
  const note = el("p", { class: "faint", role: "status" }, "Looking…");
  const show = (/** @type {GameSummary[] | undefined} */ games) => {
    if (games) tiles.show(games);
    write(note, !games ? "The server does not answer. Trying again…" : games.length ? "" : "You have no game going.");
  };
  const more = player ? followOwn(app, signal, show) : followGuest(app, signal, show);
  const guestSeats = player ? adoptableSeats(app).length : 0;
  const adopt = el("a", { class: "link", href: app.api.page("me/adopt?next=me/games") }, "Add to my account");
  const buttons = el(
    "p",
    { class: "row starts" },
    button("New game…", () => newGame(app), { class: "primary" }),
    player && button("Challenge a player…", () => newGame(app, { opponent: "player" })),
  );
  const offer =
    guestSeats > 0 && el("p", { class: "faint" }, `This device holds ${count(guestSeats, "guest game")}. `, adopt);
  const page = frame(app, signal, "Your games", tiles.element, note, more, buttons, offer);
  page.classList.add("my-games");
  return page;
}

/**
 * Follows a player's games. The subscription holds only the first page of them.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {(games: GameSummary[] | undefined) => void} show
 * @returns {HTMLElement} A button that adds the next page, and is hidden while there is none.
 */
function followOwn(app, signal, show) {
  /** @type {GameList} */
  let list = { games: [] };
  const update = (/** @type {GameList | undefined} */ latest) => {
    list = latest ?? list;
    set(more, { hidden: !list.next });
    show(latest?.games);
  };
  const addPage = async () => {
    /** @type {GameList} */
    const { games, next } = await app.api.get(
      `me/games?status=unfinished&limit=100&page=${encodeURIComponent(list.next ?? "")}`,
    );
    const isNew = (/** @type {GameSummary} */ game) => !list.games.some(({ room }) => room === game.room);
    update({ games: [...list.games, ...games.filter(isNew)], next });
  };
  const more = button("Show more", () => attempt(addPage), { hidden: true });
  app.feed.follow("boards", update, signal);
  return more;
}

/**
 * Follows the games of the seats that a guest holds.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {(games: GameSummary[] | undefined) => void} show
 * @returns {undefined}
 */
function followGuest(app, signal, show) {
  const rank = (/** @type {GameSummary} */ game) => Number(!isWaitingForYou(game));
  poll(signal, async () => {
    const games = await guestSummaries(app, adoptableSeats(app).filter(isUnfinished), signal).catch(() => undefined);
    show(games?.filter(({ result }) => !result).sort((a, b) => rank(a) - rank(b)));
  });
}
