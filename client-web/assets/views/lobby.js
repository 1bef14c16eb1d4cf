/** @file The home page's lists of public rooms and tournaments, which the server keeps up to date. */

/** @import { Listing, Lobby } from "protocol" */
/** @import { App } from "../app.js" */
import { button, el, sync, write } from "./dom.js";
import { quickOptions } from "./quick-options.js";
import { terms } from "./text.js";
import { showTournaments } from "./tournament-list.js";
import { ratingText, versus } from "./who.js";

/**
 * The public rooms to join and games to watch, with the terms for a quick match.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function lobby(app, signal) {
  const TOURNAMENTS_SHOWN = 3;
  const tournaments = el("ul", { class: "list" });
  const list = el("ul", { class: "list" });
  const note = el("p", { class: "faint" }, "Looking…");
  const show = (/** @type {Lobby | undefined} */ lobby) => {
    const rooms = lobby && [...lobby.open.filter(({ room }) => !app.seats.get(room)?.isSearch), ...lobby.playing];
    sync(
      list,
      rooms ?? [],
      (it) => JSON.stringify(it),
      (it) => publicRoom(app, it),
    );
    showTournaments(app, tournaments, lobby?.tournaments?.slice(0, TOURNAMENTS_SHOWN) ?? []);
    const empty = "Nobody is waiting. Start a quick match, and somebody can join you.";
    write(note, !rooms ? "The server does not answer. Trying again…" : rooms.length ? "" : empty);
  };
  app.feed.follow("lobby", show, signal);
  return el("section", { class: "card" }, el("h2", {}, "Lobby"), tournaments, list, note, quickOptions(app));
}

/**
 * One public room. A guest who may not take its seat is led to the room's page, which says why.
 * @param {App} app
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function publicRoom(app, listing) {
  const { room, title, players, rating, rated } = listing;
  const { player, mustSignIn } = app.session;
  const names = el("b", {}, ...versus(app, players), rating && el("small", {}, ` ${ratingText(rating)}`));
  const isOwn = app.seats.get(room) || (player && players.some((it) => it?.player === player));
  const isOpen = players.includes(null);
  const enter = () => {
    if (isOwn || (isOpen && (mustSignIn || (rated && !player)))) app.go(app.api.link(room));
    else if (isOpen) app.seating.sit({ type: "join", room });
    else app.enter({ type: "watch", room });
  };
  const verb = isOwn ? "Return" : isOpen ? "Join" : "Watch";
  const control = button(verb, enter, {
    class: !isOwn && isOpen && "primary",
    "aria-label": `${verb} ${names.textContent}, ${title}`,
  });
  const detail = el("small", {}, `${title} · ${terms(listing)}`);
  return el("li", {}, el("span", { class: "described" }, names, " ", detail), control);
}
