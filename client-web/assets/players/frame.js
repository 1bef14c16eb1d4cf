/** @file What the players' pages share: the links between them, and the heading. */

/** @import { App } from "../app.js" */
/** @import { Child } from "../views/dom.js" */
import { button, el } from "../views/dom.js";
import { attempt } from "./attempt.js";

/**
 * A page under its heading and the links to the others. It also names the tab, unless the page has been left.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {Node | string} title
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function frame(app, signal, title, ...content) {
  const { api, session } = app;
  const { accounts, player } = session;
  const link = (/** @type {string} */ label, /** @type {string} */ href, isHere = isAt(href)) =>
    el("a", { href, "aria-current": isHere && "page" }, label);
  const signOut = () =>
    attempt(async () => {
      await api.send("DELETE", "sessions/current").catch((failure) => {
        if (failure.code !== "not_signed_in") throw new Error(`You are still signed in. ${failure.message}`);
      });
      session.end();
    });
  const links = el(
    "nav",
    { class: "tabs", "aria-label": "Your pages" },
    link("Games", api.page("me/games")),
    link("History", api.page("me/history")),
    accounts && link("Tournaments", api.page("me/tournaments")),
    accounts && link("Ladder", app.ladderLink(), location.href.startsWith(api.page("ladder/"))),
    player && link("Profile", api.profileLink(player)),
    player && link("Account", api.page("me/account")),
  );
  const heading = el("h1", {}, title);
  if (!signal.aborted) app.title.show([], `${heading.textContent} · Odd Clusters`);
  const top = el("div", { class: "heading" }, heading, player && button("Sign out", signOut, { class: "link" }));
  return el("div", { class: "players-page" }, links, top, ...content);
}

/**
 * Whether an address is the present page's, whatever the query.
 * @param {string} address
 * @returns {boolean}
 */
function isAt(address) {
  return new URL(address).pathname === location.pathname;
}
