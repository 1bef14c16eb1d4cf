/** @file The three answers to a challenge, and the question before a block. */

/** @import { Player } from "protocol" */
/** @import { App } from "../app.js" */
import { confirm } from "../views/dialog.js";
import { button, el } from "../views/dom.js";
import { attempt } from "./attempt.js";

/**
 * Accept, Decline and Block. On the challenge's own page, the last two lead on to the player's games.
 * @param {App} app
 * @param {string} room
 * @param {Player | null | undefined} challenger
 * @returns {HTMLElement}
 */
export function challengeButtons(app, room, challenger) {
  const name = challenger?.player;
  const leave = () => app.api.roomOf(location.pathname) === room && app.replace(app.api.page("me/games"));
  const accept = () => app.guard.confirm(() => app.seating.sit({ type: "join", room }));
  const decline = () => attempt(() => app.api.send("DELETE", `me/challenges/${room}`).then(leave));
  return el(
    "p",
    { class: "row" },
    button("Accept", accept, { class: "primary" }),
    button("Decline", decline),
    name && button("Block", () => confirmBlock(app, name, leave), { class: "quiet" }),
  );
}

/**
 * Asks, and then blocks a player.
 * @param {App} app
 * @param {string} name
 * @param {() => unknown} blocked
 */
export function confirmBlock(app, name, blocked) {
  const block = () => attempt(() => app.api.send("PUT", `me/blocks/${encodeURIComponent(name)}`).then(blocked));
  confirm(
    `Block ${name}? You get no more challenges from them, and are never paired with them.`,
    "Block",
    block,
    "danger",
  );
}
