/** @file The pages and parts that deal with players and past games. This folder is no part of the first load. */

/** @import { App } from "../app.js" */
import { Failure } from "../net/api.js";
import { accountPage } from "./account.js";
import { adoptionPage } from "./adoption.js";
import { gamesPage } from "./current-games.js";
import { historyPage } from "./history.js";
import { ladderPage } from "./ladder.js";
import { profilePage } from "./profile.js";
import { signInPage, signUpPage } from "./sign-in.js";

export { followChallenges } from "./challenge-alert.js";
export { challengeButtons } from "./challenge-buttons.js";
export { currentGames } from "./current-games.js";

/**
 * Builds the page at an address under `me/`, `p/` or `ladder/`.
 * @param {App} app
 * @param {string} path Relative to the server's root.
 * @param {AbortSignal} signal Aborted when the page is left.
 * @returns {Promise<Node | (() => void)>} The page, or a function that goes to another.
 */
export async function page(app, path, signal) {
  const [folder, name] = path.split("/");
  const { accounts, player } = app.session;
  const goTo = (/** @type {string} */ address) => () => app.replace(address);
  if (path === "me/games") return gamesPage(app, signal);
  if (path === "me/history") return historyPage(app, signal);
  if (!accounts) throw new Failure("This is a private server, on which nobody signs in.", "not_allowed");
  if (folder === "p") return profilePage(app, name, signal);
  if (folder === "ladder") return ladderPage(app, name, signal);
  if (name === "sign-in") return player ? goTo(app.api.nextPage()) : signInPage(app);
  if (name === "sign-up") return player ? goTo(app.api.nextPage()) : signUpPage(app);
  if (name === "account") return player ? accountPage(app, signal) : goTo(app.api.signInLink());
  if (name === "adopt") return player ? adoptionPage(app, signal) : goTo(app.api.signInLink());
  return goTo(app.api.page("me/games"));
}
