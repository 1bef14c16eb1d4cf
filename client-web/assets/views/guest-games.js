/** @file The home page's list of the games in which this browser has a guest's seat. */

/** @import { App } from "../app.js" */
/** @import { SavedSeat } from "../state/seats.js" */
import { poll } from "../state/poll.js";
import { isTaken, isUnfinished } from "../state/seats.js";
import { confirm } from "./dialog.js";
import { button, el, set, sync } from "./dom.js";
import { icon } from "./icons.js";

/**
 * The unfinished games, those that wait for the guest first, and the last few finished ones. A player who is signed in
 * sees only the unfinished ones.
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function guestGames(app, signal) {
  const { player } = app.session;
  const MAX_FINISHED = player ? 0 : 5;
  const MAX_REFRESHED = 20;
  const list = el("ul", { class: "list" });
  const [title, more, page] = player
    ? ["Guest games on this device", "Add to my account", "me/adopt"]
    : ["Your games", "History", "me/history"];
  const link = el("a", { class: "link", href: app.api.page(page) }, more);
  const section = el("section", { class: "card" }, el("div", { class: "heading" }, el("h2", {}, title), link), list);
  const show = () => {
    const all = app.seats.all().filter((it) => !it.isSearch && (it.standing || it.entry));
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
        const title = app.games.find(({ game }) => game === state.game)?.title;
        if (isWanted()) app.seats.saveState({ ...savedSeat, title }, state);
      },
      // The server limits requests for unknown rooms by address, so this room is never asked for again.
      (failure) => {
        if (failure.code === "unknown_room" && isWanted()) app.seats.markGone(savedSeat);
      },
    );
  };
  app.seats.forgetOldSearches();
  show();
  poll(signal, async () => {
    const open = app.seats.all().filter((it) => isTaken(it) && (isUnfinished(it) || it.awaitsRematch));
    await Promise.all(open.filter((it, index) => index < MAX_REFRESHED || !it.standing).map(refresh));
    show();
  });
  return section;
}

/**
 * One of this browser's games.
 * @param {App} app
 * @param {SavedSeat} savedSeat
 * @param {() => void} changed
 * @returns {HTMLElement}
 */
function ownGame(app, savedSeat, changed) {
  const { room, title, opponent, opponentTag, standing = "waiting" } = savedSeat;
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
  const isTagged = opponentTag && app.session.accounts;
  const detail = el(
    "small",
    {},
    opponent ? `with ${opponent} ` : `room ${room}`,
    isTagged && el("span", { class: "tag" }, opponentTag),
  );
  const about = el("span", { class: "described" }, el("b", {}, title ?? "A game"), " ", detail);
  const link = el("a", { href: app.api.link(room) }, about, badge);
  return el("li", {}, link, button(icon("cross"), ask, { class: "quiet", "aria-label": `Forget room ${room}` }));
}
