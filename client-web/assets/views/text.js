/** @file Squares, terms, times and numbers as text. */

/** @import { Description, Level, RatingChange, Square, TimeControl, TournamentGame } from "protocol" */

/**
 * A square as the board's labels name it.
 * @param {Description} game
 * @param {Square} square
 * @returns {string}
 */
export function squareName(game, [row, column]) {
  const down = game.rows[row];
  const across = game.columns[column];
  return /^\d/.test(across) ? `${down},${across}` : `${across}${down}`;
}

/**
 * A game's time control and turn limit, such as "Rated · 5+3 · 32 turns each".
 * @param {{ clock?: TimeControl | null, turns: number | null, days?: number | null, rated?: boolean }} terms
 * @returns {string}
 */
export function terms({ clock, turns, days, rated }) {
  const control = days ? daysText(days) : clock ? clockText(clock) : "No clock";
  return [rated && "Rated", control, turns && `${count(turns, "turn")} each`].filter(Boolean).join(" · ");
}

/**
 * Which tournament a game belongs to, such as "Club night, round 2".
 * @param {TournamentGame} tournament
 * @returns {string}
 */
export function roundText({ name, round }) {
  return `${name}, round ${round}`;
}

/**
 * A time control as people write it: minutes, and the seconds that each move adds.
 * @param {TimeControl} clock
 * @returns {string}
 */
export function clockText(clock) {
  return `${+(clock.initial_ms / 60_000).toFixed(2)}+${clock.increment_ms / 1000}`;
}

/**
 * A slow game's time control, such as "3 days a move".
 * @param {number} days
 * @returns {string}
 */
export function daysText(days) {
  return `${count(days, "day")} a move`;
}

/**
 * The time on a clock, as text. It shows days and hours from a day on, tenths in the last ten seconds, and never more
 * time than there is.
 * @param {number} ms
 * @returns {string}
 */
export function time(ms) {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const tenths = ms < 10_000 ? `.${Math.floor((ms % 1000) / 100)}` : "";
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}${tenths}`;
}

/**
 * What a result did to a rating, such as "+12" or "−8".
 * @param {RatingChange} change
 * @returns {string}
 */
export function gain({ before, after }) {
  return after < before ? `−${before - after}` : `+${after - before}`;
}

/**
 * A wait as text, rounded up to whole seconds: "45 s", or "9:30" from a minute and a half on.
 * @param {number} ms
 * @returns {string}
 */
export function countdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds < 90 ? `${seconds} s` : time(seconds * 1000);
}

/**
 * A number with its noun, such as "1 move" or "2 moves".
 * @param {number} number
 * @param {string} thing
 * @returns {string}
 */
export function count(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

/**
 * One of the computer's levels, as a menu names it.
 * @param {Level} level
 * @returns {string}
 */
export function levelName(level) {
  return level[0].toUpperCase() + level.slice(1);
}
