/** @file Waiting for somebody: a quick match's stranger, an invited opponent, or the player's other device. */

/** @import { App } from "../app.js" */
/** @import { Api } from "../net/api.js" */
/** @import { Room } from "../state/room.js" */
import { dialog } from "../views/dialog.js";
import { button, el } from "../views/dom.js";
import { quickOptions } from "../views/quick-options.js";
import { sharing } from "../views/sharing.js";
import { terms } from "../views/text.js";

/**
 * The card that lies over the board while a seat is free.
 * @param {App} app
 * @param {Room} room
 * @returns {HTMLElement}
 */
export function waitingCard(app, room) {
  const cancel = () => {
    room.act({ type: "abort" });
    app.replace(app.api.base.href);
  };
  const searchAgain = () => {
    room.act({ type: "abort" });
    app.seating.search(room.state.game);
  };
  const invited = room.state.invitation?.player;
  if (invited) {
    return el(
      "section",
      { class: "card waiting searching" },
      el("h2", {}, "Waiting for ", el("bdi", {}, invited)),
      el("p", {}, "They see your challenge at once, or when they next sign in. You can leave this page."),
      button("Withdraw the challenge", cancel),
    );
  }
  if (!room.isSearching) return invitation(app.api, room);
  return el(
    "section",
    { class: "card waiting searching" },
    el("span", { class: "spinner" }),
    el("h2", {}, "Searching for an opponent…"),
    el("p", { class: "faint" }, `${room.game.title} · ${terms(room.state)}`),
    quickOptions(app, searchAgain),
    button("Cancel", cancel),
  );
}

/**
 * The card with the invitation's link.
 * @param {Api} api
 * @param {Room} room
 * @returns {HTMLElement}
 */
function invitation(api, room) {
  const link = room.link || api.link(room.id);
  const intro = room.state.public
    ? "Your room is in the lobby. Or send this link to somebody."
    : "Send this link. The game starts when they take the seat.";
  const terminal = el(
    "p",
    { class: "faint" },
    "Room ",
    el("b", {}, room.id),
    ". In a terminal: ",
    el("code", {}, `oddclusters join ${link}`),
  );
  return el(
    "section",
    { class: "card waiting invitation" },
    el("h2", {}, "Invite your opponent"),
    el("p", {}, intro),
    sharing(api, link, "Invitation link"),
    terminal,
  );
}

/**
 * Opens the dialog with a link that moves the seat to another device. It closes when the link has been used.
 * The code is in the link's fragment, which a browser sends to no server.
 * @param {Api} api
 * @param {Room} room
 * @param {string} code
 */
export function handoff(api, room, code) {
  const advice = el("p", {}, "Open this on your other device within 5 minutes. It works once, for whoever has it.");
  const element = dialog(
    "Move to another device",
    advice,
    sharing(api, `${room.link || api.link(room.id)}#${code}`, "Link to your seat"),
  );
  room.on((change) => {
    const events = change.type === "update" ? change.events : [];
    if (events.some((event) => event.type === "redeemed" && room.seats.includes(event.seat))) element.close();
  }, room.signal);
}
