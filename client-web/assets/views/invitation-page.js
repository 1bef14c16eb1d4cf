/** @file What an invitation link opens: the game and its host. Nothing is taken until the visitor clicks. */

/** @import { State } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Child } from "./dom.js" */
import { button, el } from "./dom.js";
import { form, nameField } from "./fields.js";
import { guide } from "./guide.js";
import { playerName } from "./labels.js";
import { sampleBoard, staticBoard } from "./picture.js";
import { terms } from "./text.js";
import { versus } from "./who.js";

/**
 * Builds the page that offers to take the free seat, to watch, or to use a handoff code.
 * @param {App} app
 * @param {string} room
 * @param {State} state
 * @param {string} code The code for a seat, if the link came from the player's other device.
 * @returns {Node}
 */
export function invitationPage(app, room, state, code) {
  const game = app.games.find((it) => it.game === state.game);
  const [heading, ...choices] = (code ? handoff : state.status === "waiting" ? freeSeat : fullRoom)(
    app,
    room,
    state,
    code,
  );
  const rules = game && button("How to play", () => guide(game), { class: "link" });
  const people = versus(app, state.players, true);
  const hasNames = app.session.accounts && state.players.some((it) => it && !it.unnamed);
  return el(
    "section",
    { class: "card narrow invitation-page" },
    el("h1", {}, heading),
    hasNames && el("p", {}, state.players.includes(null) ? "From " : "Players: ", ...people),
    el("p", {}, el("b", {}, game?.title ?? state.game), ` · ${terms(state)} `, rules),
    game?.goal && el("p", { class: "faint" }, game.goal),
    el("div", {}, ...choices),
    game && (state.moves > 0 ? staticBoard(game, state.board, state.last_move) : sampleBoard(game)),
  );
}

/**
 * The heading and the choices for a link that came from the player's other device.
 * @param {App} app
 * @param {string} room
 * @param {State} _state
 * @param {string} code
 * @returns {Child[]}
 */
function handoff(app, room, _state, code) {
  const heading = "Go on with your game here";
  const redeem = () => app.seating.sit({ type: "redeem", room, code });
  const back = el("a", { class: "button primary", href: app.api.link(room) }, "Return to my seat");
  return app.seats.get(room)?.seats.length
    ? [heading, el("p", {}, "This browser already has a seat here."), row(back, button("Use the code", redeem))]
    : [heading, row(button("Take my seat", redeem, { class: "primary" }))];
}

/**
 * The heading and the choices for a room with a free seat, which may be kept for one player, or for any player.
 * @param {App} app
 * @param {string} room
 * @param {State} state
 * @returns {Child[]}
 */
function freeSeat(app, room, state) {
  const { player, mustSignIn } = app.session;
  const host = state.players.find(Boolean);
  const invited = state.invitation?.player;
  const watch = watchButton(app, room, "");
  const signIn = !player && el("a", { class: "button primary", href: app.api.signInLink() }, "Sign in to play");
  if (invited && invited === player)
    return [`${host?.name} challenges you`, app.players?.challengeButtons(app, room, host)];
  if (invited)
    return [
      `${host?.name} challenges ${invited}`,
      el("p", {}, `The free seat is kept for ${invited}.`),
      row(signIn, watch),
    ];
  const heading = host?.unnamed ? "You are invited to play" : `${host?.name} invites you to play`;
  if (mustSignIn || (state.rated && !player)) {
    const why = mustSignIn ? "This server seats only players who are signed in." : "A rated game needs an account.";
    return [heading, el("p", {}, why), row(signIn, watch)];
  }
  const join = () => {
    app.store.set("was-asked-name", true);
    app.seating.sit({ type: "join", room });
  };
  const take = el("button", { class: "primary" }, "Take the seat");
  return [heading, form(join, !player && nameField(app.store), row(take, watch))];
}

/**
 * The heading and the choices for a room that has no seat to give. One of its players may be here, not yet signed in.
 * @param {App} app
 * @param {string} room
 * @param {State} state
 * @returns {Child[]}
 */
function fullRoom(app, room, state) {
  const names = state.players.flatMap((player, seat) => (player ? playerName({ state, seats: [] }, seat) : []));
  const mayBeTheirs = !app.session.player && state.players.some((it) => it?.player);
  const signIn = el("a", { class: "link", href: app.api.signInLink() }, "Sign in to return to your seat");
  return [
    names.join(" v "),
    el("p", {}, state.result ? "This game is over." : "Both seats are taken."),
    row(watchButton(app, room, "primary")),
    mayBeTheirs && el("p", {}, "Is this your game? ", signIn),
  ];
}

/**
 * The button that enters a room as a watcher.
 * @param {App} app
 * @param {string} room
 * @param {string} style
 * @returns {HTMLElement}
 */
function watchButton(app, room, style) {
  return button("Watch the game", () => app.enter({ type: "watch", room }), { class: style });
}

/**
 * Buttons side by side.
 * @param {...Child} buttons
 * @returns {HTMLElement}
 */
function row(...buttons) {
  return el("p", { class: "row" }, ...buttons);
}
