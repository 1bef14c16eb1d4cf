/** @file A tournament's main page. It shows only what the subscription brings, and links to the rest. */

/** @import { App } from "../app.js" */
/** @import { Following } from "./following.js" */
import { el, set, write } from "../views/dom.js";
import { isLocal, sharing } from "../views/sharing.js";
import { Changes } from "./changes.js";
import { entrantCard } from "./entrant-card.js";
import { tournamentFrame } from "./frame.js";
import { localAdvice } from "./local-advice.js";
import { organiserCard } from "./organiser-card.js";
import { PairingList } from "./pairing-list.js";
import { podium } from "./podium.js";
import { fillSlot } from "./slot.js";
import { StandingsTable } from "./standings.js";

/**
 * Builds the page.
 * @param {App} app
 * @param {Following} following
 * @returns {Node}
 */
export function overviewPage(app, following) {
  const changes = new Changes(app.api, following.id);
  const control = following.isOrganiser ? changes : undefined;
  const winners = el("div", { class: "winners" });
  following.on(() => {
    const { status, standings } = following.tournament;
    set(winners, { hidden: status !== "over" });
    if (status === "over") fillSlot(winners, standings, () => podium(standings));
  });
  const cards = [
    control && organiserCard(app, following, changes),
    entrantCard(app, following, changes),
    control && invitationCard(app, following),
    roundCard(app, following, control),
  ];
  const columns = [el("div", { class: "column" }, ...cards), standingsCard(app, following, control)];
  return tournamentFrame(app, following, undefined, winners, el("div", { class: "pair" }, ...columns));
}

/**
 * The card with the link and its QR code, while entries are open.
 * @param {App} app
 * @param {Following} following
 * @returns {HTMLElement}
 */
function invitationCard(app, following) {
  const { link } = following;
  const content = [sharing(app.api, link, "The tournament's link"), isLocal(link) && localAdvice(link)];
  const card = el("section", { class: "card" }, el("h2", {}, "Invite the players"), ...content);
  following.on(() => set(card, { hidden: following.tournament.status !== "waiting" }));
  return card;
}

/**
 * The card with the latest round's first pairings.
 * @param {App} app
 * @param {Following} following
 * @param {Changes | undefined} changes The organiser's.
 * @returns {HTMLElement}
 */
function roundCard(app, following, changes) {
  const SUBSCRIBED_PAIRINGS = 32;
  const heading = el("h2");
  const list = new PairingList(app, changes);
  const all = el("a", { class: "link", href: app.api.tournamentLink(following.id, "rounds") }, "All pairings");
  const card = el("section", { class: "card" }, el("div", { class: "heading" }, heading, all), list.element);
  following.on(() => {
    const round = following.tournament.rounds.at(-1);
    set(card, { hidden: !round });
    if (!round) return;
    card.classList.toggle("finished-round", following.tournament.unfinished === 0);
    write(heading, `Round ${round.number}`);
    set(all, { hidden: round.pairings.length < SUBSCRIBED_PAIRINGS });
    list.show(following.tournament, round);
  });
  return card;
}

/**
 * The card with the leaders, the player's own line wherever that stands, and the downloads.
 * @param {App} app
 * @param {Following} following
 * @param {Changes | undefined} changes The organiser's.
 * @returns {HTMLElement}
 */
function standingsCard(app, following, changes) {
  const { id } = following;
  const heading = el("h2");
  const table = new StandingsTable(app, changes);
  const all = el("a", { class: "link", href: app.api.tournamentLink(id, "standings") });
  const download = (/** @type {string} */ label, /** @type {string} */ what, /** @type {string} */ suffix) =>
    el("a", { class: "link", href: app.api.route(`tournaments/${id}/${what}`), download: `${id}.${suffix}` }, label);
  const downloads = el(
    "p",
    { class: "row links" },
    download("Download the games", "games", "pgn"),
    download("Download the standings", "standings", "csv"),
  );
  following.on(() => {
    const { tournament, own } = following;
    const { round, entrants, standings } = tournament;
    const isBelow = own?.standing && entrants > standings.length;
    const isListed = standings.some(({ player }) => player === own?.standing?.player);
    write(heading, round === 0 ? "Entrants" : "Standings");
    write(all, `All ${entrants} entrants`);
    set(all, { hidden: entrants <= standings.length });
    set(downloads, { hidden: round === 0 });
    table.show(tournament, isBelow && !isListed && own.standing ? [...standings, own.standing] : standings);
  });
  return el("section", { class: "card" }, el("div", { class: "heading" }, heading, all), table.element, downloads);
}
