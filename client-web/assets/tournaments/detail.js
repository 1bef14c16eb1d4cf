/** @file The screens that need the whole tournament: all the standings, every round, and the cross table. */

/** @import { Tournament } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Following } from "./following.js" */
import { attempt } from "../players/attempt.js";
import { button, el, set } from "../views/dom.js";
import { choice } from "../views/fields.js";
import { Changes } from "./changes.js";
import { crossTable, crossTableBox } from "./cross-table.js";
import { tournamentFrame } from "./frame.js";
import { PairingList } from "./pairing-list.js";
import { fillSlot } from "./slot.js";
import { StandingsTable } from "./standings.js";

/** @typedef {{ element: HTMLElement, show: (whole: Tournament) => void }} Detail */

/**
 * Builds one of the screens. It fetches the tournament once, and again only after the visitor's own change, or when they
 * press the button that appears once it is out of date.
 * @param {App} app
 * @param {Following} following
 * @param {"standings" | "rounds" | "table"} screen
 * @returns {Promise<Node>}
 */
export async function detailPage(app, following, screen) {
  let whole = await following.fetchWhole();
  const showAge = () => set(stale, { hidden: following.tournament.seq <= whole.seq });
  const refresh = () =>
    attempt(async () => {
      const latest = await following.fetchWhole();
      if (latest.seq >= whole.seq) whole = latest;
      detail.show(whole);
      showAge();
    });
  const changes = following.isOrganiser ? new Changes(app.api, following.id, refresh) : undefined;
  const detail = { standings: allStandings, rounds: allRounds, table: printableTable }[screen](app, changes);
  const stale = el(
    "p",
    { class: "notice stale" },
    el("span", {}, "The tournament has changed since this was loaded."),
    button("Refresh", refresh),
  );
  detail.show(whole);
  following.on(showAge);
  return tournamentFrame(app, following, screen, detail.element, stale);
}

/**
 * The standings of the whole field.
 * @param {App} app
 * @param {Changes | undefined} changes
 * @returns {Detail}
 */
function allStandings(app, changes) {
  const table = new StandingsTable(app, changes);
  const element = el("section", { class: "card" }, el("h2", {}, "Standings"), table.element);
  return { element, show: (whole) => table.show(whole, whole.standings) };
}

/**
 * Any one round's pairings. It shows the latest, until the visitor chooses another.
 * @param {App} app
 * @param {Changes | undefined} changes
 * @returns {Detail}
 */
function allRounds(app, changes) {
  const list = new PairingList(app, changes);
  const { label, select } = choice("Round", []);
  const empty = el("p", { class: "faint" }, "No round has begun.");
  /** @type {number | undefined} */
  let chosen;
  const show = (/** @type {Tournament} */ whole) => {
    const { rounds } = whole;
    const round = rounds[chosen ?? rounds.length - 1];
    select.replaceChildren(...rounds.map((it) => el("option", { selected: it === round }, `Round ${it.number}`)));
    select.onchange = () => {
      chosen = select.selectedIndex;
      list.show(whole, rounds[chosen]);
    };
    set(label, { hidden: !round });
    set(empty, { hidden: Boolean(round) });
    if (round) list.show(whole, round);
  };
  return { element: el("section", { class: "card" }, label, list.element, empty), show };
}

/**
 * The cross table, which scrolls sideways on a small screen, and a button that prints it.
 * @returns {Detail}
 */
function printableTable() {
  const box = crossTableBox();
  const tools = el(
    "p",
    { class: "row starts" },
    button("Print", () => print()),
  );
  const element = el("section", { class: "card" }, box, tools);
  return { element, show: (whole) => fillSlot(box, whole.seq, () => crossTable(whole)) };
}
