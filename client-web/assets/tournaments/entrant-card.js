/** @file The visitor's own part in a tournament: the way in, their game, their place, and the ways out. */

/** @import { EntrantStatus, Standing, Tournament } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Child } from "../views/dom.js" */
/** @import { Changes } from "./changes.js" */
/** @import { Following } from "./following.js" */
import { attempt } from "../players/attempt.js";
import { button, el, set, write } from "../views/dom.js";
import { startEntering } from "./entering.js";
import { confirmWithdrawal, excuseDialog, hasRoundsToCome } from "./entrant-dialogs.js";
import { fillSlot } from "./slot.js";
import { durationText, excusedText, pointsPhrase, resultNote } from "./words.js";

/**
 * Builds the card. It is hidden from somebody who has no part and can get none.
 * @param {App} app
 * @param {Following} following
 * @param {Changes} changes
 * @returns {HTMLElement}
 */
export function entrantCard(app, following, changes) {
  const heading = el("h2");
  const news = el("p", { role: "status" });
  const slot = el("div");
  const card = el("section", { class: "card" }, heading, news, slot);
  following.on(() => {
    const { tournament, own } = following;
    const { status, round, planned_rounds: planned } = tournament;
    const standing = own?.standing;
    const controls = () =>
      standing ? entrantControls(app, following, standing, changes) : entryControls(app, following, changes);
    set(card, { hidden: !standing && status !== "waiting" && (following.isOrganiser || !takesLatecomers(tournament)) });
    write(heading, standing ? placeText(tournament, standing) : status === "waiting" ? "Take part" : "It has begun");
    write(news, standing ? ownNews(tournament, own, standing) : entryNews(app, tournament));
    const facts = [status, round, planned, Boolean(standing), standing?.withdrawn, own?.pairing];
    fillSlot(slot, facts, () => el("div", { class: "column" }, ...controls()));
  });
  return card;
}

/**
 * Whether the organiser can still add somebody to a tournament that has begun.
 * @param {Tournament} tournament
 * @returns {boolean}
 */
function takesLatecomers(tournament) {
  return tournament.system === "swiss" && hasRoundsToCome(tournament);
}

/**
 * What somebody who has not entered needs to know.
 * @param {App} app
 * @param {Tournament} tournament
 * @returns {string}
 */
function entryNews({ session }, { status, organiser }) {
  if (status !== "waiting") return `To join late, ${session.player ? "" : "sign in and "}ask ${organiser} to add you.`;
  if (session.player) return session.player === organiser ? "You may play too." : "";
  return session.accounts?.sign_up === "closed" ? "" : "New here? You only choose a name and a password.";
}

/**
 * The buttons for somebody who has not entered.
 * @param {App} app
 * @param {Following} following
 * @param {Changes} changes
 * @returns {Child[]}
 */
function entryControls(app, { id, tournament, isOrganiser }, changes) {
  const { player, accounts } = app.session;
  const look = { class: !isOrganiser && "primary large" };
  if (tournament.status !== "waiting") return [];
  if (player) return [button("Enter", () => attempt(() => changes.enter()), look)];
  const signIn = () => startEntering(app, id, "sign-in");
  if (accounts?.sign_up === "closed") return [button("Sign in and enter", signIn, look)];
  return [
    button("Sign up and enter", () => startEntering(app, id, "sign-up"), look),
    button("Sign in and enter", signIn),
  ];
}

/**
 * Where an entrant stands, as a heading.
 * @param {Tournament} tournament
 * @param {Standing} standing
 * @returns {string}
 */
function placeText({ round, status, entrants }, { rank, points, withdrawn }) {
  /** @type {Record<string, string>} */
  const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };
  const place = `${rank}${suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)]}`;
  if (round === 0) return withdrawn ? "You have withdrawn" : status === "over" ? "You had entered" : "You have entered";
  return `You ${status === "over" ? "finished" : "are"} ${place} of ${entrants}, with ${pointsPhrase(points)}`;
}

/**
 * What the latest round has for an entrant, and what comes next.
 * @param {Tournament} tournament
 * @param {EntrantStatus} own
 * @param {Standing} standing
 * @returns {string}
 */
function ownNews(tournament, own, standing) {
  const { status, round, days, first_move_seconds: seconds } = tournament;
  const withdrawals = {
    own: round > 0 && "You have withdrawn.",
    organiser: "The organiser has withdrawn you.",
    forfeits: "You were withdrawn after two forfeits.",
  };
  const excused = excusedText(tournament, standing);
  const isPlaying = own.pairing && !own.pairing.points;
  const isWaiting = hasRoundsToCome(tournament) && !isPlaying && !standing.withdrawn;
  const sentences = [
    status === "playing" && roundNews(round, own, standing),
    standing.withdrawn ? withdrawals[standing.withdrawn] : excused && `You sit out ${excused}.`,
    isWaiting &&
      (days ? "Each game appears among your games." : "Keep this page open, and it takes you to your board."),
    isWaiting && round === 0 && `Make each game's first move within ${durationText(seconds)}, or you forfeit it.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * An entrant's game or result in the latest round, or why they have none.
 * @param {number} round
 * @param {EntrantStatus} own
 * @param {Standing} standing
 * @returns {string}
 */
function roundNews(round, { pairing, bye }, { player, excused, withdrawn }) {
  if (bye) return `You have the bye in round ${round}, which counts as a win.`;
  if (excused?.includes(round)) return `You are sitting out round ${round}.`;
  if (!pairing) return withdrawn ? "" : `You have no game in round ${round}.`;
  const seat = pairing.players.indexOf(player);
  const opponent = pairing.players[1 - seat];
  if (!pairing.points) return `You play ${opponent} on board ${pairing.board}.`;
  const outcome = ["lost to", "drew with", "beat"][2 * pairing.points[seat]];
  const how = pairing.set ? `, as ${resultNote(pairing)}` : pairing.forfeit ? " by forfeit" : "";
  if (pairing.points.every((it) => it === 0)) return `Neither you nor ${opponent} scored in round ${round}${how}.`;
  return `You ${outcome} ${opponent} in round ${round}${how}.`;
}

/**
 * The buttons for an entrant.
 * @param {App} app
 * @param {Following} following
 * @param {Standing} standing
 * @param {Changes} changes
 * @returns {Child[]}
 */
function entrantControls(app, following, standing, changes) {
  const { tournament, own } = following;
  const room = tournament.status === "playing" && !own?.pairing?.points && own?.pairing?.room;
  const board = room && el("a", { class: "button primary large", href: app.api.link(room) }, "Go to your board");
  const sitOut = () => excuseDialog(following.tournament, following.own?.standing ?? standing, changes, true);
  const withdraw = () => confirmWithdrawal(standing.player, changes, true);
  if (!hasRoundsToCome(tournament)) return [board];
  if (standing.withdrawn) return [board, button("Enter again", () => attempt(() => changes.enter()))];
  const links = [
    button("Sit out a round…", sitOut, { class: "link" }),
    button("Withdraw…", withdraw, { class: "link" }),
  ];
  return [board, el("p", { class: "row links" }, ...links)];
}
