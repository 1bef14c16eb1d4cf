/** @file Who is signed in. The session itself is in a cookie that no script can read. */

/** @import { Accounts } from "protocol" */
/** @import { Api } from "../net/api.js" */
/** @import { Store } from "./store.js" */

/**
 * The page's player, who stays the same for as long as the page is loaded: signing in or out loads it again, in every tab.
 *
 * Whatever is stored for a player is in the tab's storage, or in local storage under a name that starts with `player:`.
 * Both are erased as soon as the page finds that player gone.
 */
export class Session {
  /** @type {Accounts | undefined} A private server has none. */
  accounts;
  /** Whether another page is being loaded, because somebody has signed in or out. */
  isLeaving = false;
  #tabs;
  #api;
  #store;
  #tab;
  #stop;

  /**
   * Starts as a guest's: call `open` once the server has said who is signed in.
   * @param {{ api: Api, store: Store, tab: Store }} app
   * @param {() => void} stop Empties the page and closes its sockets, before another is loaded.
   */
  constructor({ api, store, tab }, stop) {
    this.#api = api;
    this.#store = store;
    this.#tab = tab;
    this.#stop = stop;
    this.#tabs = new BroadcastChannel(`oddclusters:${api.base.pathname}`);
  }

  /**
   * The name of the player who is signed in.
   * @returns {string | undefined}
   */
  get player() {
    return this.accounts?.player ?? undefined;
  }

  /**
   * Whether this is a guest, on a server that seats none.
   * @returns {boolean}
   */
  get mustSignIn() {
    return this.accounts?.guests === false && !this.player;
  }

  /**
   * Erases what an earlier player left behind, and from now on notices when somebody signs in or out.
   * @param {Accounts | undefined} accounts
   */
  open(accounts) {
    this.accounts = accounts;
    if (this.#store.get("player:name") !== this.player) this.#store.clear("player:");
    if (this.#tab.get("player:name") !== this.player) this.#tab.clear("");
    for (const store of [this.#store, this.#tab]) store.set("player:name", this.player);
    this.#tabs.onmessage = () => this.check();
    this.#api.addEventListener("session-ended", () => this.end());
    this.#api.addEventListener("session-missing", () => this.check());
    addEventListener("pageshow", ({ persisted }) => persisted && (this.isLeaving ? location.reload() : this.check()));
  }

  /** Asks the server who is signed in, and loads the page again if that has changed. */
  async check() {
    const answer = await this.#api.games().catch(() => undefined);
    if (!answer || this.isLeaving || (answer.accounts?.player ?? undefined) === this.player) return;
    if (this.player) return this.end();
    this.isLeaving = true;
    this.#stop();
    location.reload();
  }

  /**
   * Loads a page as the player who has just signed in, and tells the other tabs.
   * @param {string} address
   */
  begin(address) {
    this.isLeaving = true;
    this.#tabs.postMessage("changed");
    location.replace(address);
  }

  /** Erases everything of a player whose session has ended, tells the other tabs, and loads the home page. */
  end() {
    if (this.isLeaving) return;
    this.isLeaving = true;
    this.#stop();
    this.#store.clear("player:");
    this.#tab.clear("");
    this.#tab.set("has-signed-out", true);
    this.begin(this.#api.base.href);
  }
}
