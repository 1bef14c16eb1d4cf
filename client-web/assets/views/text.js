/** @file Squares, terms, times and numbers as text. */

/** @import { Description, Level, Square, TimeControl } from "protocol" */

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
 * A game's time control and turn limit, such as "5+3 · 32 turns each".
 * @param {{ clock?: TimeControl | null, turns: number | null }} terms
 * @returns {string}
 */
export function terms({ clock, turns }) {
  const control = clock ? `${+(clock.initial_ms / 60_000).toFixed(2)}+${clock.increment_ms / 1000}` : "No clock";
  return turns ? `${control} · ${count(turns, "turn")} each` : control;
}

/**
 * The time on a clock, as text. It shows tenths in the last ten seconds, and never more time than there is.
 * @param {number} ms
 * @returns {string}
 */
export function time(ms) {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const tenths = ms < 10_000 ? `.${Math.floor((ms % 1000) / 100)}` : "";
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}${tenths}`;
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
