/** @file A person's name with what it stands for: a player with a profile, a bot, or a guest who may call themselves anything. */

/** @import { Player, Rating } from "protocol" */
/** @import { App } from "../app.js" */
import { el } from "./dom.js";

/**
 * The word that marks a bot or a guest. A server without players has no guests to tell apart from them.
 * @param {App} app
 * @param {Partial<Player> | null} player
 * @returns {"bot" | "guest" | ""}
 */
export function tagText(app, player) {
  if (player?.bot) return "bot";
  return app.session.accounts && player?.kind === "human" && !player.player ? "guest" : "";
}

/**
 * A name, and its tag. Somebody who gave no name is "A guest".
 * @param {App} app
 * @param {Partial<Player>} player
 * @param {boolean} [isLinked] Whether a player's name leads to their profile.
 * @returns {HTMLElement}
 */
export function who(app, player, isLinked = false) {
  const name = el("bdi", {}, player.unnamed ? "A guest" : player.name);
  const tag = !player.unnamed && tagText(app, player);
  const link = isLinked && player.player && el("a", { href: app.api.profileLink(player.player) }, name);
  return el("span", { class: "who" }, link || name, tag && " ", tag && el("span", { class: "tag" }, tag));
}

/**
 * The people in a room, as "Ann v Bo".
 * @param {App} app
 * @param {(Player | null)[]} players
 * @param {boolean} [isLinked]
 * @returns {(Node | string)[]}
 */
export function versus(app, players, isLinked) {
  return players.flatMap((player) => (player ? [" v ", who(app, player, isLinked)] : [])).slice(1);
}

/**
 * A rating as text. A question mark follows one that is provisional.
 * @param {Pick<Rating, "rating" | "provisional">} rating
 * @returns {string}
 */
export function ratingText({ rating, provisional }) {
  return provisional ? `${rating}?` : String(rating);
}
