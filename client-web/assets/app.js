/** @file Decides which page to show for the address, and updates the address when the room changes. */

/** @import { ClientMessage, Description, Presets, Study } from "protocol" */
import { GamePage } from "./game/page.js";
import { Api, Failure } from "./net/api.js";
import { Feed } from "./net/feed.js";
import { Seating } from "./seating.js";
import { isSearch } from "./state/quick-terms.js";
import { Room } from "./state/room.js";
import { SeatBackup } from "./state/seat-backup.js";
import { SeatStore, newToken } from "./state/seats.js";
import { Session } from "./state/session.js";
import { Store } from "./state/store.js";
import { ConnectingPage } from "./views/connecting-page.js";
import { el } from "./views/dom.js";
import { ignoreSecondClicks } from "./views/double-click.js";
import { Header } from "./views/header.js";
import { LeaveGuard } from "./views/leave-guard.js";
import { Sounds } from "./views/sounds.js";
import { Title } from "./views/title.js";
import { invitationPage } from "./views/invitation-page.js";
import { home } from "./views/home.js";
import { keyPage } from "./views/key-page.js";
import { errorPage } from "./views/error-page.js";

/**
 * The whole client. Every page is given it, to reach the server, the browser's storage and other pages. It fires
 * `page-shown` after each change of page.
 */
export class App extends EventTarget {
  /** @type {Description[]} The server's games, with their diagrams. No page is shown until they have come. */
  games = [];
  /** The match lengths, clocks and levels that the server offers. They come with the games. */
  presets = /** @type {Presets} */ ({});
  /** @type {typeof import("./players/index.js") | undefined} Loaded for a player, and when a guest opens such a page. */
  players;
  /** @type {typeof import("./tournaments/index.js") | undefined} */
  #tournaments;
  /** @type {Study | undefined} What the server's study board can do, if it has one. */
  study;
  guard = new LeaveGuard();
  seating = new Seating(this);
  title = new Title();
  /** @type {typeof import("./study/index.js") | undefined} */
  #studyCode;
  /** Aborted when the present page is left, which ends its timers, listeners and socket. */
  #pageLifetime = new AbortController();
  /** Aborted when somebody signs in or out, which ends what outlasts a page. */
  #lifetime = new AbortController();

  /**
   * Builds the header, and the main element that holds each page.
   * @param {HTMLElement} body
   * @param {URL} assets The folder that this version's files came from.
   */
  constructor(body, assets) {
    super();
    this.api = new Api(assets);
    this.store = new Store(this.api.base.pathname);
    this.tab = new Store(this.api.base.pathname, "sessionStorage");
    this.seats = new SeatStore(this.store, this.tab, new SeatBackup(this.api, this.store));
    this.session = new Session(this, () => this.#stop());
    this.feed = new Feed(this.api);
    this.sounds = new Sounds(this.store);
    this.header = new Header(this);
    this.main = el("main", { tabindex: -1 });
    body.replaceChildren(this.header.element, this.main);
  }

  /** Shows the first page, and from then on follows links and the back and forward buttons without loading another. */
  start() {
    ignoreSecondClicks();
    addEventListener("popstate", () => {
      const address = location.href;
      const game = this.guard.guardedRoom;
      if (!game) return this.route();
      // Going back cannot be prevented, only undone.
      history.pushState({ isWatching: false }, "", this.api.link(game));
      this.guard.confirm(() => this.go(address));
    });
    addEventListener("click", (event) => {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
      if (link && isPlain && !link.download && !link.target && link.href.startsWith(this.api.base.href)) {
        event.preventDefault();
        this.guard.confirm(() => this.go(link.href));
      }
    });
    this.route();
  }

  /**
   * Goes to one of this server's pages.
   * @param {string} address
   */
  go(address) {
    if (address !== location.href) history.pushState(null, "", address);
    this.route();
  }

  /**
   * Goes to one of this server's pages, and leaves no way back to the present one.
   * @param {string} address
   */
  replace(address) {
    history.replaceState(null, "", address);
    this.route();
  }

  /** Shows the page that the address names. A room in which this browser has a seat opens with no click. */
  route() {
    if (this.games.length === 0) return void this.#open((signal) => this.#load(signal));
    const path = location.pathname.slice(this.api.base.pathname.length);
    const id = this.api.roomOf(location.pathname);
    const seat = id && this.seats.get(id);
    const code = location.hash.slice(1);
    const isRedeeming = seat && seat.entry?.type === "redeem" && seat.entry.code === code;
    this.seats.clearRequest();
    if (/^(t\/|me\/(tournaments|organise)$)/.test(path))
      this.#open(async (signal) => (await this.#loadTournaments()).page(this, path, signal));
    else if (/^(me|p|ladder)\//.test(path))
      this.#open(async (signal) => (await this.#loadPlayers()).page(this, path, signal));
    else if (path === "study") this.#open(async (signal) => (await this.loadStudy()).page(this, signal));
    else if (!id) this.#open(async (signal) => home(this, signal));
    else if (seat && seat.isSearch) this.#open(() => this.seating.searchAgain(id, seat.token));
    else if (seat && (!code || isRedeeming)) this.enter(seat.entry ?? { type: "resume", room: id, token: seat.token });
    else if (history.state?.isWatching) this.enter({ type: "watch", room: id });
    else this.#open(() => this.#visit(id, code));
  }

  /**
   * The club's key, if it was given in this browser.
   * @returns {string | undefined}
   */
  get key() {
    return this.store.get("key") ?? this.store.get("player:key");
  }

  /**
   * The address of a game's ladder.
   * @param {string} [game]
   * @returns {string}
   */
  ladderLink(game = this.games[0].game) {
    return this.api.page(`ladder/${game}`);
  }

  /**
   * A signal that is aborted when the present page is left.
   * @returns {AbortSignal}
   */
  get pageSignal() {
    return this.#pageLifetime.signal;
  }

  /**
   * Loads the code and the styles of the study board.
   * @returns {Promise<typeof import("./study/index.js")>}
   */
  async loadStudy() {
    const sheets = ["marks", "panel", "cards", "screens"];
    return (this.#studyCode ??= await this.#loadFolder("study", import("./study/index.js"), sheets));
  }

  /**
   * Fetches what every page needs: the games, who is signed in, and the seats that local storage has lost.
   * @param {AbortSignal} signal
   * @returns {Promise<() => void>} Goes to the first page, or repeats a request that a reload interrupted.
   */
  async #load(signal) {
    const [{ games, presets, accounts, study }] = await Promise.all([this.api.games(), this.seats.restore()]);
    if (accounts?.player) await this.#loadPlayers();
    signal.throwIfAborted();
    Object.assign(this, { games, presets, study });
    this.session.open(accounts ?? undefined);
    if (accounts?.player) this.players?.followChallenges(this, this.#lifetime.signal);
    const pending = this.seats.pendingRequest();
    return () => (pending ? this.enter(pending) : this.route());
  }

  /**
   * Loads the code and the styles of the players' pages.
   * @returns {Promise<typeof import("./players/index.js")>}
   */
  async #loadPlayers() {
    return (this.players ??= await this.#loadFolder("players", import("./players/index.js")));
  }

  /**
   * Loads the code and the styles of the tournaments' pages, which build on the players'.
   * @returns {Promise<typeof import("./tournaments/index.js")>}
   */
  async #loadTournaments() {
    await this.#loadPlayers();
    const sheets = ["tables", "wall/wall", "tournaments"];
    return (this.#tournaments ??= await this.#loadFolder("tournaments", import("./tournaments/index.js"), sheets));
  }

  /**
   * Waits for the code of a folder that is loaded on demand, and loads its style sheets. If the server has been
   * upgraded, the whole page is loaded again.
   * @template T
   * @param {string} folder
   * @param {Promise<T>} code The import of its `index.js`.
   * @param {string[]} [sheets] The names of its style sheets. By default there is one, named after the folder.
   * @returns {Promise<T>}
   */
  async #loadFolder(folder, code, sheets = [folder]) {
    const styled = sheets.map((name) => {
      const link = el("link", { rel: "stylesheet", href: new URL(`${folder}/${name}.css`, this.api.assets).href });
      return new Promise((load, error) => document.head.append(Object.assign(link, { onload: load, onerror: error })));
    });
    try {
      return (await Promise.all([code, ...styled]))[0];
    } catch {
      if (await this.api.isStale()) location.reload();
      throw new Failure("This page could not be loaded. Check your connection, and try again.", "not_loaded");
    }
  }

  /**
   * Opens a room of which this tab knows nothing: at the player's seat if they have one, and otherwise as an invitation.
   * A tournament's game has no seat to offer, so it is watched at once.
   * @param {string} room
   * @param {string} code The handoff code in the link, if any.
   * @returns {Promise<Node | (() => void)>}
   */
  async #visit(room, code) {
    const state = await this.api.state(room);
    const isOwn = this.session.player && state.players.some((it) => it?.player === this.session.player);
    if (state.tournament && !isOwn) return () => this.enter({ type: "watch", room });
    return isOwn
      ? () => this.enter({ type: "resume", room, token: newToken() })
      : invitationPage(this, room, state, code);
  }

  /**
   * Connects with a request to create, join, resume or watch a room, and shows that room.
   * @param {ClientMessage} entry
   */
  enter(entry) {
    const { signal, connecting } = this.#leavePage();
    const room = new Room(this, signal);
    const again = () => (entry.type === "create" || isSearch(entry.type) ? this.seating.send(entry) : this.route());
    room.on((change) => {
      if (change.type === "disconnected") connecting.noteFailure(change.why);
      if (change.type === "disconnected" && room.isSearching) this.route();
      if (change.type === "entered") this.#show(this.#gamePage(room));
      if (change.type === "reconnected") this.#reloadIfStale(signal);
      if (change.type !== "failed") return;
      // The room's own page says that its seats are taken, and offers to watch.
      if (entry.type === "join" && ["room_full", "game_over"].includes(change.code ?? ""))
        this.go(this.api.link(entry.room));
      else this.#showFailure(new Failure(change.message, change.code), again);
    });
    const leaveSearch = () => room.isSearching && this.seating.withdrawSearch(room.id);
    signal.addEventListener("abort", leaveSearch);
    addEventListener("pagehide", leaveSearch, { signal });
    room.enter(entry, this.key);
  }

  /**
   * Leaves the present page, and shows the one that `build` makes. While the server is out of reach, it keeps trying.
   * @param {(signal: AbortSignal) => Promise<Node | (() => void)>} build Gives the page, or a function that goes to it.
   */
  async #open(build) {
    const PAUSE_MS = 1000;
    const { signal, connecting } = this.#leavePage();
    // A browser does not fetch a module again once it has failed.
    const again = (/** @type {Error & { code?: string }} */ { code }) =>
      code === "not_loaded" ? location.reload() : this.route();
    while (!signal.aborted) {
      const page = await build(signal).catch((/** @type {Error} */ error) => error);
      if (signal.aborted) return;
      if (page instanceof Node) return this.#show(page);
      if (typeof page === "function") return page();
      if (!(page instanceof Failure && page.isTemporary)) return this.#showFailure(page, () => again(page));
      connecting.noteFailure(page.code && page.message);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }

  /**
   * Ends the present page's timers, listeners and socket, and shows "Connecting…" until the next page is ready.
   * @returns {{ signal: AbortSignal, connecting: ConnectingPage }} The signal is aborted when the next page is left.
   */
  #leavePage() {
    const connecting = new ConnectingPage();
    this.#pageLifetime.abort();
    this.#pageLifetime = new AbortController();
    this.guard.watch(undefined);
    this.title.show([]);
    this.main.replaceChildren(connecting.element);
    return { signal: this.#pageLifetime.signal, connecting };
  }

  /** Empties the screen and closes every socket, so that nothing more is shown or stored for whoever was signed in. */
  #stop() {
    this.#lifetime.abort();
    this.#leavePage();
    this.title.showElsewhere([]);
    document.body.replaceChildren();
  }

  /**
   * Leaves the present page for one that explains a failure, or asks for the club's key.
   * @param {Error & { code?: string }} error
   * @param {() => void} again Tries once more what failed.
   */
  #showFailure(error, again) {
    this.#leavePage();
    this.#show((error.code === "bad_key" ? keyPage : errorPage)(this, error, again));
  }

  /**
   * Puts a page in the main element, and moves the focus and the scroll position to its top.
   * @param {Node} page
   */
  #show(page) {
    this.main.replaceChildren(page);
    this.header.show();
    this.dispatchEvent(new Event("page-shown"));
    this.main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * Builds a room's page, and puts the room's link in the address bar, without any handoff code.
   * @param {Room} room
   * @returns {Node}
   */
  #gamePage(room) {
    const state = { isWatching: room.seats.length === 0 };
    const address = this.api.link(room.id);
    const present = this.api.roomOf(location.pathname);
    this.guard.watch(room);
    if (present === room.id || this.seats.get(present ?? "")?.isSearch) history.replaceState(state, "", address);
    else history.pushState(state, "", address);
    return new GamePage(this, room).element;
  }

  /**
   * Loads the page again if the server came back as another version, unless that would lose the seat.
   * @param {AbortSignal} signal
   */
  async #reloadIfStale(signal) {
    if (!this.store.isPersistent || !(await this.api.isStale()) || signal.aborted) return;
    this.guard.watch(undefined);
    location.reload();
  }
}
