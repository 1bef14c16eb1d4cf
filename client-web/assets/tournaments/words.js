/** @file A tournament's terms, stage, points and results in words. */

/** @import { Pairing, Standing, Tournament, TournamentSummary } from "protocol" */
/** @import { App } from "../app.js" */
import { count, terms } from "../views/text.js";

/**
 * What is played and how, such as "Odd Clusters · Swiss · 5+3 · 32 turns each".
 * @param {App} app
 * @param {TournamentSummary} tournament
 * @returns {string}
 */
export function termsText(app, tournament) {
  const { game, system, double } = tournament;
  const title = app.games.find((it) => it.game === game)?.title ?? game;
  const pairing = system === "swiss" ? "Swiss" : double ? "Double round robin" : "Round robin";
  return [title, pairing, terms(tournament)].join(" · ");
}

/**
 * How far a tournament has come, or why it is over.
 * @param {Tournament} tournament
 * @returns {string}
 */
export function stageText({ status, ending, round, planned_rounds: planned, entrants, unfinished }) {
  if (status === "waiting") return `Entries are open · ${count(entrants, "entrant")}`;
  if (status === "playing" && unfinished === 0) return `Round ${round} of ${planned} is over`;
  if (status === "playing") return `Round ${round} of ${planned} · ${count(unfinished, "game")} under way`;
  if (round === 0) return ending === "idle" ? "Called off, since nobody started it" : "Called off before its start";
  const endings = {
    completed: `Over after ${count(round, "round")}`,
    organiser: `Ended by the organiser in round ${round} of ${planned}`,
    no_pairing: `Over after ${count(round, "round")}, since no fair pairing remained`,
    too_few_players: `Over after ${count(round, "round")}, since too few players remained`,
    idle: `Ended in round ${round} of ${planned}, since nothing happened for too long`,
  };
  return endings[ending ?? "completed"];
}

/**
 * Points as a tournament writes them, such as "½" or "2½".
 * @param {number} points
 * @returns {string}
 */
export function pointsText(points) {
  return Number.isInteger(points) ? String(points) : `${Math.floor(points) || ""}½`;
}

/**
 * Points with their noun, such as "1 point" or "2½ points".
 * @param {number} points
 * @returns {string}
 */
export function pointsPhrase(points) {
  return `${pointsText(points)} point${points > 0 && points <= 1 ? "" : "s"}`;
}

/**
 * A difference in pieces, with its sign.
 * @param {number} difference
 * @returns {string}
 */
export function differenceText(difference) {
  return `${difference < 0 ? "−" : difference > 0 ? "+" : ""}${Math.abs(difference)}`;
}

/**
 * A pairing's result, such as "1–0". It is empty while there is none.
 * @param {Pick<Pairing, "points">} pairing
 * @returns {string}
 */
export function resultText({ points }) {
  return points?.map(pointsText).join("–") ?? "";
}

/**
 * How a result came about, if not by play.
 * @param {Pick<Pairing, "set" | "forfeit">} pairing
 * @returns {string}
 */
export function resultNote({ set, forfeit }) {
  return set ? "set by the organiser" : forfeit ? "forfeit" : "";
}

/**
 * The rounds that an entrant is to sit out, of those that have not begun.
 * @param {TournamentSummary} tournament
 * @param {Standing} standing
 * @returns {string} Such as "rounds 3, 4", or nothing.
 */
export function excusedText({ round, status }, { excused = [] }) {
  const rounds = status === "over" ? [] : excused.filter((number) => number > round);
  return rounds.length > 0 ? `round${rounds.length > 1 ? "s" : ""} ${rounds.join(", ")}` : "";
}

/**
 * A length of time in the largest unit that divides it, such as "2 minutes".
 * @param {number} seconds
 * @returns {string}
 */
export function durationText(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds > 0 && seconds % size === 0) ?? ["second", 1];
  return count(seconds / size, unit);
}
