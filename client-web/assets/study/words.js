/** @file The study board's sides, values, moves and results as text. */

/** @import { Description, Grade, Outcome, Square, Verdict } from "protocol" */
/** @import { Study } from "./study.js" */
import { squareName } from "../views/text.js";

/**
 * A side by its colour, such as "Black".
 * @param {Description} game
 * @param {number} seat
 * @returns {string}
 */
export function sideName(game, seat) {
  const { colour } = game.pieces[seat];
  return colour[0].toUpperCase() + colour.slice(1);
}

/**
 * A player's name as it was recorded, or their colour if none was.
 * @param {Study} study
 * @param {number} seat
 * @returns {string}
 */
export function recordedName({ game, recorded }, seat) {
  const { name, unnamed } = recorded.players[seat];
  return unnamed ? sideName(game, seat) : name;
}

/**
 * A number of pieces with no sign: whole if it is exact, and with one decimal if it is an estimate.
 * @param {number} pieces
 * @param {boolean} isWhole
 * @returns {string}
 */
export function figure(pieces, isWhole) {
  return Math.abs(pieces).toFixed(isWhole ? 0 : 1);
}

/**
 * A value with its sign, such as "+4" or "−2.5". Zero has none.
 * @param {number} pieces
 * @param {boolean} isWhole
 * @returns {string}
 */
export function signed(pieces, isWhole) {
  const digits = figure(pieces, isWhole);
  return Number(digits) === 0 ? digits : `${pieces < 0 ? "−" : "+"}${digits}`;
}

/**
 * Who is ahead and by how much, such as "White +2.5", or "Level".
 * @param {Description} game
 * @param {{ value: number, exact: boolean }} lead The first seat's.
 * @returns {string}
 */
export function leadText(game, { value, exact }) {
  const digits = figure(value, exact);
  return Number(digits) === 0 ? "Level" : `${sideName(game, value > 0 ? 0 : 1)} +${digits}`;
}

/**
 * A move with its number, such as "12. c5".
 * @param {Description} game
 * @param {{ number: number, square?: Square }} move
 * @returns {string}
 */
export function moveText(game, { number, square }) {
  return square ? `${number}. ${squareName(game, square)}` : "Start";
}

/**
 * A verdict's grade, if the move has a better one. The first release grades nothing, so there each is a mistake.
 * @param {Verdict | undefined} verdict
 * @returns {Grade | undefined}
 */
export function gradeOf(verdict) {
  return verdict?.better ? (verdict.grade ?? "mistake") : undefined;
}

/**
 * The marks by which annotators write a grade.
 * @param {Grade} grade
 * @returns {string}
 */
export function gradeMark(grade) {
  return { inaccuracy: "?!", mistake: "?", blunder: "??" }[grade] ?? "?";
}

/**
 * How a recorded game ended, such as "Ada won 40–24" or "Ada won by resignation".
 * @param {Outcome | null} result
 * @param {string[]} names
 * @param {number[]} score The counts after the last move.
 * @returns {string}
 */
export function resultText(result, names, score) {
  if (!result) return "Unfinished";
  const { winner, reason } = result;
  /** @type {Record<string, string>} */
  const uncounted = { resigned: "by resignation", timeout: "on time", abandoned: "when the opponent left" };
  if (reason === "aborted") return "Aborted";
  if (winner === null) return `Drawn ${score[0]}–${score[1]}`;
  const count = `${score[winner]}–${score[1 - winner]}${reason === "agreed" ? ", ended by agreement" : ""}`;
  return `${names[winner]} won ${uncounted[reason] ?? count}`;
}
