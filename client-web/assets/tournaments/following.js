/** @file One tournament as its subscriber knows it: the latest round, the leaders, and the player's own part. */

/** @import { EntrantStatus, Refusal, Tournament } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { MessageOf } from "../net/feed.js" */
import { Failure } from "../net/api.js";

/** A subscription to a tournament. It keeps what it last heard while the server is out of reach. */
export class Following {
  /** Only the first standings, and the first pairings of the latest round. */
  tournament = /** @type {Tournament} */ ({});
  /** @type {EntrantStatus | undefined} A guest has none. */
  own;
  isConnected = false;
  /** When the tournament arrived. Its countdown runs from then. */
  arrivedAt = 0;
  /** @type {(() => void)[]} */
  #listeners = [];
  #app;

  /**
   * Knows nothing yet: use `start`.
   * @param {App} app
   * @param {string} id
   * @param {AbortSignal} signal Aborted when the page is left.
   */
  constructor(app, id, signal) {
    this.#app = app;
    this.id = id;
    this.signal = signal;
  }

  /**
   * Subscribes, and waits until there is something to show. If the tournament is deleted later, its page is opened again,
   * which then says so.
   * @param {App} app
   * @param {string} id
   * @param {AbortSignal} signal
   * @returns {Promise<Following>}
   */
  static start(app, id, signal) {
    const following = new Following(app, id, signal);
    const isReady = () => following.tournament.id && (following.own || !app.session.player);
    return new Promise((resolve, reject) => {
      const listen = (
        /** @type {MessageOf<{ tournament: string }> | undefined} */ message,
        /** @type {Refusal | undefined} */ refusal,
      ) => {
        following.#receive(message);
        if (isReady() && refusal?.code === "unknown_tournament") app.route();
        else if (isReady()) resolve(following);
        else if (refusal && refusal.code !== "unavailable") reject(new Failure(refusal.message, refusal.code));
      };
      if (/^\w{4}-\w{4}$/.test(id)) app.feed.follow({ tournament: id }, listen, signal);
      else reject(new Failure("That is no tournament's address. Check the link.", "unknown_tournament"));
    });
  }

  /**
   * Whether the player who is signed in organises the tournament.
   * @returns {boolean}
   */
  get isOrganiser() {
    return this.tournament.organiser === this.#app.session.player;
  }

  /**
   * The address to pass on: the server's public one if it has one, and otherwise the one that this page came from.
   * @returns {string}
   */
  get link() {
    return this.tournament.link ?? this.#app.api.tournamentLink(this.id);
  }

  /**
   * Calls a listener now, and after every change.
   * @param {() => void} listener
   */
  on(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Fetches every round and all the standings. That costs as much as the field is large, so it is never done for a
   * change during play, but only when somebody asks for more than the subscription holds.
   * @returns {Promise<Tournament>}
   */
  fetchWhole() {
    return this.#app.api.get(`tournaments/${this.id}`);
  }

  /**
   * Takes one of the subscription's messages, or none for a lost connection.
   * @param {MessageOf<{ tournament: string }> | undefined} message
   */
  #receive(message) {
    this.isConnected = Boolean(message);
    if (message?.type === "entrant") this.own = message;
    if (message?.type === "tournament") {
      this.tournament = message;
      this.arrivedAt = performance.now();
    }
    for (const listener of this.#listeners) listener();
  }
}
