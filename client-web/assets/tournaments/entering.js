/** @file A guest's way into a tournament, which leads through signing up and back. */

/** @import { App } from "../app.js" */
import { attempt } from "../players/attempt.js";
import { Changes } from "./changes.js";

/**
 * Sends a guest to sign up or in. Their wish to enter is stored too, so that a link alone enters nobody.
 * @param {App} app
 * @param {string} id
 * @param {"sign-up" | "sign-in"} step
 */
export function startEntering(app, id, step) {
  app.store.set("entering", id);
  app.go(app.api.page(`me/${step}?${new URLSearchParams({ next: `t/${id}/enter` })}`));
}

/**
 * Enters the player who has come back from signing in, if this browser asked for that.
 * @param {App} app
 * @param {string} id
 */
export function finishEntering(app, id) {
  if (!app.session.player || app.store.get("entering") !== id) return;
  app.store.set("entering", undefined);
  attempt(() => new Changes(app.api, id).enter());
}
