/** @file What the study board asks of the server. A server without the study routes can still show its own rooms. */

/** @import { Analysis, Line, LinePage, Player, Square, StudyGame, Values } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Api } from "../net/api.js" */
/** @import { Source } from "./address.js" */

/** The requests about one game. */
export class Requests {
  #api;
  #source;

  /**
   * Takes the server, and where the game comes from.
   * @param {App} app
   * @param {Source} source
   */
  constructor({ api, study }, source) {
    this.#api = api;
    this.#source = source;
    /** Whether the server plays out any line, and not only a room's moves. */
    this.takesLines = Boolean(study);
    /** Whether the computer values and reviews any line. */
    this.evaluates = Boolean(study?.evaluates);
    /** Whether the computer gives its verdicts on this game. */
    this.reviews = this.evaluates || Boolean(source.room);
  }

  /**
   * The game as it was recorded.
   * @returns {Promise<StudyGame>}
   */
  game() {
    const { room, text } = this.#source;
    if (!room) return this.#api.ask("study/game", new Blob([text ?? ""]));
    return this.takesLines ? this.#api.get(`rooms/${room}/study`) : this.#gameOfRoom(room);
  }

  /**
   * Some of a line's positions, starting with the one after `from` moves.
   * @param {Line} line
   * @param {number} from
   * @returns {Promise<LinePage>}
   */
  async positions(line, from) {
    if (this.takesLines) return askPositions(this.#api, line, from);
    const position = await this.#api.position(this.#source.room ?? "", from);
    return { line, from, positions: [{ ...position, text: "" }], record: "", transcript: "", link: "" };
  }

  /**
   * The values of the position at a line's end.
   * @param {Line} line
   * @param {number} effort
   * @param {AbortSignal} signal Stops the search.
   * @returns {Promise<Values>}
   */
  values(line, effort, signal) {
    return this.#api.ask(`study/values?effort=${effort}`, json(line), signal);
  }

  /**
   * The verdicts on some of the game's moves, starting after the first `from`.
   * @param {Line} line The game's.
   * @param {number} from
   * @param {AbortSignal} signal Stops the review.
   * @returns {Promise<Analysis>}
   */
  review(line, from, signal) {
    if (this.evaluates) return this.#api.ask(`study/review?from=${from}`, json(line), signal);
    return this.#api.get(`rooms/${this.#source.room}/analysis?from=${from}`, signal);
  }

  /**
   * Puts a room's game together from the routes that every release has.
   * @param {string} room
   * @returns {Promise<StudyGame>}
   */
  async #gameOfRoom(room) {
    const { game, turns, players, result, clock, moves: total } = await this.#api.state(room);
    /** @type {Square[]} */
    const moves = [];
    while (moves.length < total) {
      const page = await this.#api.moves(room, moves.length);
      if (page.moves.length === 0) break;
      moves.push(...page.moves.map(({ square }) => square));
    }
    const seated = players.map((player) => player ?? { name: "", kind: "human", unnamed: true });
    const played = await this.positions({ game, turns, moves }, 0);
    return { players: /** @type {[Player, Player]} */ (seated), result, clock: clock ?? null, tags: [], played };
  }
}

/**
 * Has the server play a line out, which it refuses with the reason if the rules forbid the line or its start.
 * @param {Api} api
 * @param {Line} line
 * @param {number} from How many moves lead to the first position that is wanted.
 * @returns {Promise<LinePage>}
 */
export function askPositions(api, line, from) {
  return api.ask(`study/positions?from=${from}`, json(line));
}

/**
 * A line as the body of a request.
 * @param {Line} line
 * @returns {Blob}
 */
function json(line) {
  return new Blob([JSON.stringify(line)], { type: "application/json" });
}
