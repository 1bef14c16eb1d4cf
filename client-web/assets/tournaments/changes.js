/** @file The requests that change a tournament. Each is safe to repeat, and throws a `Failure` if it is refused. */

/** @import { SetResult } from "protocol" */
/** @import { Api } from "../net/api.js" */

/** The changes to one tournament. */
export class Changes {
  #api;
  #id;
  #changed;

  /**
   * Names the tournament.
   * @param {Api} api
   * @param {string} id
   * @param {() => unknown} [changed] Called after each change, for a page that does not follow the subscription.
   */
  constructor(api, id, changed) {
    this.#api = api;
    this.#id = id;
    this.#changed = changed;
  }

  /**
   * Enters a player, by default the one who is signed in.
   * @param {string} [player]
   */
  enter(player) {
    return this.#send("POST", "entrants", { player });
  }

  /**
   * Takes a player out of the rounds that have not begun.
   * @param {string} player
   */
  withdraw(player) {
    return this.#send("DELETE", `entrants/${encodeURIComponent(player)}`);
  }

  /**
   * Excuses a player from a round that has not begun, or takes that back.
   * @param {string} player
   * @param {number} round
   * @param {boolean} isExcused
   */
  excuse(player, round, isExcused) {
    return this.#send(isExcused ? "PUT" : "DELETE", `rounds/${round}/excused/${encodeURIComponent(player)}`);
  }

  /**
   * Starts the round with this number, unless it has begun.
   * @param {number} number
   */
  startRound(number) {
    return this.#send("POST", "rounds", { number });
  }

  /**
   * Sets or corrects a pairing's result.
   * @param {number} round
   * @param {number} board
   * @param {SetResult} result
   */
  setResult(round, board, result) {
    return this.#send("PUT", `rounds/${round}/boards/${board}`, result);
  }

  /** Ends the tournament before its last result. */
  end() {
    return this.#send("POST", "end");
  }

  /**
   * Sends a request to one of the tournament's routes.
   * @param {"POST" | "PUT" | "DELETE"} method
   * @param {string} tail
   * @param {object} [body]
   */
  async #send(method, tail, body) {
    await this.#api.send(method, `tournaments/${this.#id}/${tail}`, body);
    this.#changed?.();
  }
}
