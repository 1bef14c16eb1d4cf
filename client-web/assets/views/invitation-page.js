/** @file What an invitation link opens: the game and its host. Nothing is taken until the visitor clicks. */

/** @import { App } from "../app.js" */
import { button, el } from "./dom.js";
import { form, nameField } from "./fields.js";
import { guide } from "./guide.js";
import { playerName } from "./labels.js";
import { sampleBoard, staticBoard } from "./picture.js";
import { terms } from "./text.js";

/**
 * Builds the page that offers to take the free seat, to watch, or to use a handoff code.
 * @param {App} app
 * @param {string} room
 * @param {string} code The code for a seat, if the link came from the player's other device.
 * @returns {Promise<Node>}
 */
export async function invitationPage(app, room, code) {
  const [state, games] = await Promise.all([app.api.state(room), app.games()]);
  const game = games.find((it) => it.game === state.game);
  const title = game?.title ?? state.game;
  const names = state.players.flatMap((player, seat) => (player ? playerName({ state, seats: [] }, seat) : []));
  const watch = (/** @type {string} */ style) =>
    button("Watch the game", () => app.enter({ type: "watch", room }), { class: style });
  const rules = game && button("How to play", () => guide(game), { class: "link" });
  const row = (/** @type {Node[]} */ ...buttons) => el("p", { class: "row" }, ...buttons);

  let heading = names.join(" v ");
  let buttons = el(
    "div",
    {},
    el("p", {}, state.result ? "This game is over." : "Both seats are taken."),
    row(watch("primary")),
  );
  if (code) {
    heading = "Go on with your game here";
    const isHeld = app.seats.get(room)?.seats.length;
    const redeem = () => app.sit({ type: "redeem", room, code });
    const back = el("a", { class: "button primary", href: app.api.link(room) }, "Return to my seat");
    buttons = isHeld
      ? el("div", {}, el("p", {}, "This browser already has a seat here."), row(back, button("Use the code", redeem)))
      : el("div", {}, row(button("Take my seat", redeem, { class: "primary" })));
  } else if (state.status === "waiting") {
    heading = state.players.some((it) => it?.unnamed) ? "You are invited to play" : `${names[0]} invites you to play`;
    const take = el("button", { class: "primary" }, "Take the seat");
    const join = () => {
      app.store.set("was-asked-name", true);
      app.sit({ type: "join", room });
    };
    buttons = el("div", {}, form(join, nameField(app.store), row(take, watch(""))));
  }
  const about = el("p", {}, el("b", {}, title), ` · ${terms(state)} `, rules);
  return el(
    "section",
    { class: "card narrow invitation-page" },
    el("h1", {}, heading),
    about,
    game?.goal && el("p", { class: "faint" }, game.goal),
    buttons,
    game && (state.moves > 0 ? staticBoard(game, state.board, state.last_move) : sampleBoard(game)),
  );
}
