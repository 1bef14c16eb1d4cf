/** @file What each player is called. A person keeps one label through a series, although the seats swap. */

/** @import { Seat, State } from "protocol" */

/**
 * A game as somebody sees it. A `Room` is one.
 * @typedef {object} View
 * @property {{ players: ({ name: string, unnamed?: boolean } | null)[] } & Pick<State, "series">} state
 * @property {Seat[]} seats The viewer's: none for a watcher, and both at one device.
 */

/**
 * Whether a seat is the viewer's only one, so that its player is "you".
 * @param {View} view
 * @param {number} seat
 * @returns {boolean}
 */
export function isYou({ seats }, seat) {
  return seats.length === 1 && seats[0] === seat;
}

/**
 * The name that a player gave. Without one it is "You" or "Opponent" to a player, and otherwise "Player 1" or
 * "Player 2", by the seat that the person had in the first game of the series.
 * @param {View} view
 * @param {number} seat
 * @returns {string}
 */
export function playerName(view, seat) {
  const { players, series } = view.state;
  const player = players[seat];
  if (player && !player.unnamed) return player.name;
  if (view.seats.length === 1) return isYou(view, seat) ? "You" : "Opponent";
  return `Player ${series?.swapped ? 2 - seat : seat + 1}`;
}

/**
 * Who a sentence is about: "You" for the viewer, and otherwise the player's label.
 * @param {View} view
 * @param {number} seat
 * @returns {string}
 */
export function subject(view, seat) {
  return isYou(view, seat) ? "You" : playerName(view, seat);
}

/**
 * The start of a sentence in the present tense, such as "You play" or "Ada plays".
 * @param {View} view
 * @param {number} seat
 * @param {string} verb In its plain form.
 * @returns {string}
 */
export function does(view, seat, verb) {
  const ending = isYou(view, seat) ? "" : verb.endsWith("s") ? "es" : "s";
  return `${subject(view, seat)} ${verb}${ending}`;
}
