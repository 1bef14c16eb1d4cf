/** @file How the lists put a game in words, from the side of the person whose list it is. */

/** @import { GameSummary, Player } from "protocol" */
/** @import { App } from "../app.js" */
import { el } from "../views/dom.js";
import { count, levelName, time } from "../views/text.js";
import { versus, who } from "../views/who.js";

/**
 * The game's name for people.
 * @param {App} app
 * @param {GameSummary} summary
 * @returns {string}
 */
export function gameTitle(app, summary) {
  return app.games.find(({ game }) => game === summary.game)?.title ?? summary.game;
}

/**
 * Whether a game is a challenge that awaits the answer of the player whose list it is.
 * @param {GameSummary} summary
 * @returns {boolean}
 */
export function isChallenge({ status, invitation, seats }) {
  return status === "waiting" && Boolean(invitation) && seats.length === 0;
}

/**
 * Whether a game waits for the person whose list it is: for their move, or for their answer to a challenge.
 * @param {GameSummary} summary
 * @returns {boolean}
 */
export function isWaitingForYou(summary) {
  return isChallenge(summary) || summary.seats.some((seat) => seat === summary.to_move);
}

/**
 * Whoever made a room that still has a free seat.
 * @param {GameSummary} summary
 * @returns {Player}
 */
export function host({ players }) {
  return /** @type {Player} */ (players[0] ?? players[1]);
}

/**
 * Whom the game is against, with the computer's level. Where there is no one opponent, it names both players.
 * @param {App} app
 * @param {GameSummary} summary
 * @returns {HTMLElement}
 */
export function opponents(app, { players, seats, invitation }) {
  if (seats.length !== 1) return el("b", {}, ...versus(app, players));
  const other = players[1 - seats[0]];
  if (!other) return el("b", {}, el("bdi", {}, invitation?.player ?? "Free seat"));
  return el("b", {}, who(app, other), other.level && ` · ${levelName(other.level)}`);
}

/**
 * How a finished game went. It is `over` for one that was aborted, or in which the list's owner had no single seat.
 * @param {GameSummary} summary
 * @returns {"won" | "drawn" | "lost" | "over"}
 */
export function outcome({ result, seats }) {
  if (!result || result.reason === "aborted" || seats.length !== 1) return "over";
  return result.winner === null ? "drawn" : result.winner === seats[0] ? "won" : "lost";
}

/**
 * Whose turn it is, or how the game ended, in a word or two.
 * @param {GameSummary} summary
 * @returns {string}
 */
export function standingText(summary) {
  const { result, status, invitation, seats } = summary;
  if (result?.reason === "aborted" && summary.tournament) return "Stopped";
  if (result?.reason === "aborted") return invitation?.declined ? "Declined" : "Aborted";
  if (result) return { won: "Won", drawn: "Drawn", lost: "Lost", over: "Over" }[outcome(summary)];
  if (status === "waiting") return isChallenge(summary) ? "Challenges you" : invitation ? "Challenged" : "Waiting";
  return isWaitingForYou(summary) ? "Your turn" : seats.length > 0 ? "Their turn" : "Under way";
}

/**
 * The two counts, with that of the list's owner first.
 * @param {GameSummary} summary
 * @returns {string}
 */
export function scoreText({ score, seats }) {
  const own = seats.length === 1 ? seats[0] : 0;
  return `${score[own]}–${score[1 - own]}`;
}

/**
 * The time that is left for a move, such as "2 days 5 h left".
 * @param {number} ms
 * @returns {string}
 */
export function timeLeftText(ms) {
  const hours = Math.floor(ms / 3_600_000);
  if (hours >= 24) return `${count(Math.floor(hours / 24), "day")}${hours % 24 ? ` ${hours % 24} h` : ""} left`;
  if (hours >= 1) return `${hours} h ${Math.floor(ms / 60_000) % 60} min left`;
  return `${time(Math.max(0, ms)).replace(/\.\d$/, "")} left`;
}

/**
 * A day, as the reader's locale writes it.
 * @param {number} ms Since 1970.
 * @param {boolean} [hasTime] Whether to add the time of day.
 * @returns {string}
 */
export function dateText(ms, hasTime) {
  return new Date(ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: hasTime ? "short" : undefined });
}
