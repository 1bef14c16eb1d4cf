/** @file What a tournament's screens share: its name, its terms, its stage, and the links between them. */

/** @import { App } from "../app.js" */
/** @import { Child } from "../views/dom.js" */
/** @import { Following } from "./following.js" */
import { el, set } from "../views/dom.js";
import { stageLine } from "./stage.js";
import { termsText } from "./words.js";

/**
 * One screen, under the tournament's heading. It also names the tab.
 * @param {App} app
 * @param {Following} following
 * @param {string | undefined} screen The last part of its address. The overview has none.
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function tournamentFrame(app, following, screen, ...content) {
  const { id, name, organiser } = following.tournament;
  const link = (/** @type {string} */ label, /** @type {string | undefined} */ to) =>
    el("a", { href: app.api.tournamentLink(id, to), "aria-current": to === screen && "page" }, label);
  const links = el(
    "nav",
    { class: "tabs", "aria-label": "This tournament" },
    link("Overview", undefined),
    link("Rounds", "rounds"),
    link("Cross table", "table"),
    link("Wall", "wall"),
  );
  const facts = [`${termsText(app, following.tournament)} · Organised by `, el("bdi", {}, organiser)];
  const heading = el("h1", {}, el("bdi", {}, name));
  const top = el("div", { class: "top" }, heading, el("p", { class: "faint" }, ...facts), stageLine(following));
  following.on(() => set(links, { hidden: following.tournament.round === 0 && !screen }));
  if (!following.signal.aborted) app.title.show([], `${name} · Odd Clusters`);
  return el("div", { class: "players-page tournament-page" }, top, links, ...content);
}
