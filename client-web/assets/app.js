/** @file Decides which page to show for the address, and keeps the address in step with the room. */

/** @import { ClientMessage, Description } from "protocol" */
import { GamePage } from "./game/page.js";
import { Api } from "./net/api.js";
import { Room } from "./state/room.js";
import { Seats, newToken } from "./state/seats.js";
import { Store } from "./state/store.js";
import { Attention } from "./views/attention.js";
import { el } from "./views/dom.js";
import { door } from "./views/door.js";
import { home } from "./views/home.js";
import { askForKey } from "./views/key.js";
import { problem } from "./views/problem.js";

/** The whole client, which every page is given. */
export class App {
  /** Ends the present page: its timers, listeners and socket. */
  #leaving = new AbortController();
  /** @type {Description[] | undefined} */
  #games;

  /**
   * Builds the frame that every page stands in.
   * @param {HTMLElement} body
   * @param {URL} assets The folder that this version's files came from.
   */
  constructor(body, assets) {
    this.api = new Api(assets);
    this.store = new Store(this.api.base.pathname);
    this.seats = new Seats(this.store);
    this.attention = new Attention(assets, this.store);
    this.main = el("main", { tabindex: -1 });
    const logo = el("img", { src: new URL("icon.svg", assets).href, alt: "", width: 24, height: 24 });
    const brand = el("a", { class: "brand", href: this.api.base.href }, logo, "Odd Clusters");
    body.replaceChildren(el("header", {}, brand, this.attention.soundButton()), this.main);
  }

  /** Shows the first page, and from then on follows links and the back and forward buttons without loading another. */
  start() {
    addEventListener("popstate", () => this.route());
    addEventListener("click", (event) => {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
      if (link && isPlain && !link.download && link.href.startsWith(this.api.base.href)) {
        event.preventDefault();
        this.go(link.href);
      }
    });
    const unanswered = this.seats.unanswered();
    if (unanswered) this.enter(unanswered);
    else this.route();
  }

  /**
   * Goes to one of this server's pages.
   * @param {string} address
   */
  go(address) {
    if (address !== location.href) history.pushState(null, "", address);
    this.route();
  }

  /** Shows the page that the address names. A room in which this browser has a seat opens with no click. */
  route() {
    const id = this.api.roomOf(location.pathname);
    const [seat, code] = [id && this.seats.get(id), location.hash.slice(1)];
    const isRedeeming = seat && seat.entry?.type === "redeem" && seat.entry.code === code;
    this.seats.withdraw();
    if (!id) this.#open((signal) => home(this, signal));
    else if (seat && (!code || isRedeeming)) this.enter(seat.entry ?? { type: "resume", room: id, token: seat.token });
    else if (history.state?.isWatching) this.enter({ type: "watch", room: id });
    else this.#open(() => door(this, id, code));
  }

  /**
   * Asks for a new seat, under the player's name and with a token that is stored before it is sent.
   * @param {Extract<ClientMessage, { type: "create" | "join" | "quick" | "redeem" }>} request
   */
  sit(request) {
    // Another tab may have taken the seat since this page was drawn.
    if (request.type === "join" && this.seats.get(request.room)) return this.go(this.api.link(request.room));
    const name = request.type === "redeem" ? undefined : this.store.get("name") || undefined;
    this.#ask({ ...(name && { name }), ...request, token: newToken() });
  }

  /**
   * Notes a request for a seat, so that a reload repeats it, and sends it.
   * @param {ClientMessage} entry
   */
  #ask(entry) {
    this.seats.expect(/** @type {ClientMessage & { token: string }} */ (entry));
    this.enter(entry);
  }

  /**
   * Enters a room, and shows it.
   * @param {ClientMessage} entry
   */
  enter(entry) {
    this.#open(
      async (signal) => {
        const room = new Room(this.api, this.seats, signal);
        await room.enter(entry, this.store.get("key"));
        room.on((news) => {
          if (news.type === "moved") this.#show(this.#gamePage(room));
          if (news.type === "failed") this.#open(() => Promise.reject(new Error(news.message)));
          if (news.type === "back") this.#reloadIfStale(signal);
        });
        return this.#gamePage(room);
      },
      () => (entry.type === "create" || entry.type === "quick" ? this.#ask(entry) : this.route()),
    );
  }

  /**
   * The server's games, with their diagrams.
   * @returns {Promise<Description[]>}
   */
  async games() {
    return (this.#games ??= await this.api.games());
  }

  /**
   * Ends the present page, and shows what `build` makes, or why it could not.
   * @param {(signal: AbortSignal) => Promise<Node>} build
   * @param {() => void} [again] What a second try does.
   */
  async #open(build, again = () => this.route()) {
    this.#leaving.abort();
    const { signal } = (this.#leaving = new AbortController());
    this.attention.show("", false);
    this.main.replaceChildren(el("h1", { class: "loading" }, "Connecting…"));
    const page = await build(signal).catch((error) =>
      (error.code === "bad_key" ? askForKey : problem)(this, error, again),
    );
    if (!signal.aborted) this.#show(page);
  }

  /**
   * Puts a page in the frame, and the reader at its top.
   * @param {Node} page
   */
  #show(page) {
    this.main.replaceChildren(page);
    this.main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * Builds a room's page, and makes the address the room's, with no code in it.
   * @param {Room} room
   * @returns {Node}
   */
  #gamePage(room) {
    const [state, address] = [{ isWatching: room.seats.length === 0 }, this.api.link(room.id)];
    if (this.api.roomOf(location.pathname) === room.id) history.replaceState(state, "", address);
    else history.pushState(state, "", address);
    return new GamePage(this, room).element;
  }

  /**
   * Loads the page again if the server came back as another version, unless that would lose the seat.
   * @param {AbortSignal} signal
   */
  async #reloadIfStale(signal) {
    if (this.store.isLasting && (await this.api.isStale()) && !signal.aborted) location.reload();
  }
}
