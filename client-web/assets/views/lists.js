/** @file The home page's lists: this browser's games, and the lobby. */

/** @import { Listing } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { SavedSeat } from "../state/seats.js" */
import { isUnfinished } from "../state/seats.js";
import { confirm } from "./dialog.js";
import { button, el, set, sync, write } from "./dom.js";
import { icon } from "./icons.js";
import { terms } from "./text.js";

/**
 * This browser's games, those that wait for the player first.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function ownGames(app, signal) {
  const MAX_FINISHED = 5;
  const MAX_REFRESHED = 20;
  const EVERY_MS = 15_000;
  const list = el("ul", { class: "list" });
  const section = el("section", { class: "card" }, el("h2", {}, "Your games"), list);
  const show = () => {
    const all = app.seats.all().filter((it) => !it.isSearch);
    const savedSeats = [...all.filter(isUnfinished), ...all.filter((it) => !isUnfinished(it)).slice(0, MAX_FINISHED)];
    sync(
      list,
      savedSeats,
      (it) => `${it.room} ${it.standing} ${it.opponent}`,
      (it) => ownGame(app, it, show),
    );
    set(section, { hidden: savedSeats.length === 0 });
  };
  const refresh = async (/** @type {SavedSeat} */ savedSeat) => {
    const isWanted = () => !signal.aborted && app.seats.get(savedSeat.room);
    await app.api.state(savedSeat.room).then(
      (state) => {
        if (isWanted()) app.seats.saveState(savedSeat, state);
      },
      // The server limits requests for unknown rooms by address, so this room is never asked for again.
      (failure) => {
        if (failure.code === "unknown_room" && isWanted()) app.seats.markGone(savedSeat);
      },
    );
  };
  app.seats.forgetOldSearches();
  show();
  poll(EVERY_MS, signal, async () => {
    const open = app.seats.all().filter((it) => !it.entry && !it.isSearch && (isUnfinished(it) || it.awaitsRematch));
    await Promise.all(open.slice(0, MAX_REFRESHED).map(refresh));
    show();
  });
  return section;
}

/**
 * The public rooms to join, and games to watch.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function lobby(app, signal) {
  const EVERY_MS = 4000;
  const list = el("ul", { class: "list" });
  const note = el("p", { class: "faint" }, "Looking…");
  poll(EVERY_MS, signal, async () => {
    const rooms = await app.api.lobby().then(
      ({ open, playing }) => [...open.filter(({ room }) => !app.seats.get(room)?.isSearch), ...playing],
      () => undefined,
    );
    sync(
      list,
      rooms ?? [],
      (it) => `${it.room} ${it.players.includes(null)}`,
      (it) => publicRoom(app, it),
    );
    const empty = "Nobody is waiting. Start a quick match, and somebody can join you.";
    write(note, !rooms ? "The server does not answer. Trying again…" : rooms.length ? "" : empty);
  });
  return el("section", { class: "card" }, el("h2", {}, "Lobby"), list, note);
}

/**
 * One of this browser's games.
 * @param {App} app
 * @param {SavedSeat} savedSeat
 * @param {() => void} changed
 * @returns {HTMLElement}
 */
function ownGame(app, savedSeat, changed) {
  const { room, title, opponent, standing = "waiting" } = savedSeat;
  const words = {
    yours: "Your turn",
    theirs: "Their turn",
    waiting: "Waiting",
    won: "You won",
    lost: "You lost",
    over: "Over",
    gone: "Gone",
  };
  const forget = () => {
    app.seats.forget(room);
    changed();
  };
  const ask = () =>
    isUnfinished(savedSeat)
      ? confirm("Forget this game, and lose your seat in it?", "Forget it", forget, "danger")
      : forget();
  const badge = el("span", { class: `badge ${standing}` }, words[standing]);
  const link = el(
    "a",
    { href: app.api.link(room) },
    describe(title ?? "A game", opponent ? `with ${opponent}` : `room ${room}`),
    badge,
  );
  return el("li", {}, link, button(icon("cross"), ask, { class: "quiet", "aria-label": `Forget room ${room}` }));
}

/**
 * One public room.
 * @param {App} app
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function publicRoom(app, listing) {
  const { room, title, players } = listing;
  const names = players.flatMap((player) => (player?.unnamed ? "A guest" : player?.name) ?? []).join(" v ");
  const isOwn = app.seats.get(room);
  const isOpen = players.includes(null);
  const enter = () =>
    isOwn ? app.go(app.api.link(room)) : isOpen ? app.sit({ type: "join", room }) : app.enter({ type: "watch", room });
  const verb = isOwn ? "Return" : isOpen ? "Join" : "Watch";
  const control = button(verb, enter, {
    class: !isOwn && isOpen && "primary",
    "aria-label": `${verb} ${names}, ${title}`,
  });
  return el("li", {}, describe(names, `${title} · ${terms(listing)}`), control);
}

/**
 * A line's heading, and its detail under it.
 * @param {string} heading
 * @param {string} detail
 * @returns {HTMLElement}
 */
function describe(heading, detail) {
  return el("span", { class: "described" }, el("b", {}, heading), " ", el("small", {}, detail));
}

/**
 * Does a job now, and again after each pause, but not while the tab is hidden.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} job
 */
async function poll(ms, signal, job) {
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    if (isFirst || !document.hidden) await job();
    await new Promise((resolve) => setTimeout(resolve, ms));
  }
}
