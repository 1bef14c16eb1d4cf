/** @file The pages of tournaments: for the organiser, the entrant and the wall. This folder is no part of the first load. */

/** @import { App } from "../app.js" */
import { Failure, spellId } from "../net/api.js";
import { announcePage } from "./announce.js";
import { detailPage } from "./detail.js";
import { finishEntering } from "./entering.js";
import { Following } from "./following.js";
import { listPage } from "./list.js";
import { overviewPage } from "./overview.js";
import { wallPage } from "./wall/page.js";

/**
 * Builds the page at `me/tournaments`, at `me/organise`, or at an address under `t/`.
 * @param {App} app
 * @param {string} path Relative to the server's root.
 * @param {AbortSignal} signal Aborted when the page is left.
 * @returns {Promise<Node | (() => void)>} The page, or a function that goes to another.
 */
export async function page(app, path, signal) {
  const { accounts, player } = app.session;
  const [, typed, screen] = path.split("/");
  if (!accounts) throw new Failure("This is a private server, which has no tournaments.", "not_allowed");
  if (path === "me/tournaments") return listPage(app, signal);
  if (path === "me/organise") return player ? announcePage(app) : () => app.replace(app.api.signInLink());
  const following = await Following.start(app, spellId(typed), signal);
  if (screen === "wall") return wallPage(app, following);
  if (screen === "standings" || screen === "rounds" || screen === "table") return detailPage(app, following, screen);
  if (screen === "enter") finishEntering(app, following.id);
  history.replaceState(null, "", app.api.tournamentLink(following.id));
  return overviewPage(app, following);
}
