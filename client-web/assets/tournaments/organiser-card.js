/** @file The organiser's controls: one large button for the next round, and small ones for what is rarely needed. */

/** @import { Tournament } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Changes } from "./changes.js" */
/** @import { Following } from "./following.js" */
import { attempt } from "../players/attempt.js";
import { confirm } from "../views/dialog.js";
import { button, el, set, write } from "../views/dom.js";
import { count } from "../views/text.js";
import { addPlayerDialog } from "./entrant-dialogs.js";
import { durationText } from "./words.js";

/**
 * Builds the card, which is hidden once the tournament is over.
 * @param {App} app
 * @param {Following} following
 * @param {Changes} changes
 * @returns {HTMLElement}
 */
export function organiserCard(app, following, changes) {
  const startNext = () => attempt(() => changes.startRound(following.tournament.round + 1));
  const start = button("", startNext, { class: "primary large" });
  const note = el("p", { class: "faint" });
  const add = button("", () => addPlayerDialog(changes), { class: "link" });
  const end = button("", () => confirmEnd(following.tournament, changes), { class: "link" });
  const wall = { class: "link", href: app.api.tournamentLink(following.id, "wall"), target: "_blank" };
  const links = el("p", { class: "row links" }, el("a", wall, "Open the wall"), add, end);
  const card = el("section", { class: "card" }, el("h2", {}, "You organise"), start, note, links);
  following.on(() => {
    const { status, system, round, planned_rounds: planned, entrants, unfinished } = following.tournament;
    const isWaiting = status === "waiting";
    write(start, `Start round ${round + 1}`);
    write(note, advice(following.tournament));
    write(add, isWaiting ? "Add a player…" : "Add a latecomer…");
    write(end, isWaiting ? "Call it off…" : "End early…");
    set(start, { hidden: !isWaiting && round >= planned, disabled: unfinished > 0 || entrants < 2 });
    set(add, { hidden: !isWaiting && (system !== "swiss" || round >= planned) });
    set(card, { hidden: status === "over" });
  });
  return card;
}

/**
 * What the next round waits for, or what starting it does.
 * @param {Tournament} tournament
 * @returns {string}
 */
function advice({ status, system, round, planned_rounds: planned, entrants, unfinished, pause_seconds: pause }) {
  const games = count(unfinished, "game");
  if (entrants < 2) return "It takes two entrants to start.";
  if (status === "waiting") {
    const latecomers = system === "swiss" ? "After that, only you can add a latecomer." : "Nobody can join after that.";
    return `${count(entrants, "entrant")} will play ${count(planned, "round")}. ${latecomers}`;
  }
  if (round >= planned) return `This is the last round. It ends with the results of ${games}.`;
  const automatic = pause === null ? "" : ` It starts by itself ${durationText(pause)} after the last result.`;
  return (unfinished > 0 ? `The next round waits for ${games}.` : "Every result is in.") + automatic;
}

/**
 * Asks, and then ends the tournament.
 * @param {Tournament} tournament
 * @param {Changes} changes
 */
function confirmEnd({ status, unfinished }, changes) {
  const end = () => attempt(() => changes.end());
  const games = unfinished > 0 ? ` That stops ${count(unfinished, "game")}, with no result.` : "";
  if (status === "waiting") confirm("Call the tournament off? This cannot be undone.", "Call it off", end, "danger");
  else confirm(`End the tournament now?${games} This cannot be undone.`, "End the tournament", end, "danger");
}
