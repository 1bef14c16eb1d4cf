/** @file The server's addresses, and its HTTP routes. */

/** @import { GameSummary, Games, History, Presets, RecordEntry, Records, State, Update } from "protocol" */

/** A failure in words for the player. */
export class Failure extends Error {
  /**
   * Takes the sentence to show, and the server's error code if the server answered.
   * @param {string} message
   * @param {string} [code]
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }

  /**
   * Whether the same request may well succeed a little later.
   * @returns {boolean}
   */
  get isTemporary() {
    return this.code === undefined || this.code === "unavailable";
  }

  /**
   * The failure for a server that does not answer at all.
   * @returns {Failure}
   */
  static unreachable() {
    return new Failure("The server does not answer. Check your connection, and try again.");
  }
}

/**
 * The server that this page came from. It fires `session-ended` when the server has ended the player's session, and
 * `session-missing` when a request was refused for want of one.
 */
export class Api extends EventTarget {
  /**
   * Finds the server's root, which may be a sub-path, from where the assets are.
   * @param {URL} assets
   */
  constructor(assets) {
    super();
    this.assets = assets;
    this.base = new URL("../../", assets);
    this.socket = this.route("ws").replace(/^http/, "ws");
  }

  /**
   * The full address of a route under `api/v1/`.
   * @param {string} tail
   * @returns {string}
   */
  route(tail) {
    return new URL(`api/v1/${tail}`, this.base).href;
  }

  /**
   * The full address of one of the server's pages.
   * @param {string} tail
   * @returns {string}
   */
  page(tail) {
    return new URL(tail, this.base).href;
  }

  /**
   * The address of a player's profile.
   * @param {string} name
   * @returns {string}
   */
  profileLink(name) {
    return this.page(`p/${encodeURIComponent(name)}`);
  }

  /**
   * The address of a page for signing in, which afterwards leads back to the present one.
   * @param {"sign-in" | "sign-up" | "adopt"} [step]
   * @returns {string}
   */
  signInLink(step = "sign-in") {
    const path = location.pathname.slice(this.base.pathname.length);
    const here = path === "study" ? path + location.hash : path;
    const next = /^me\/(sign-|adopt)/.test(here) ? new URLSearchParams(location.search).get("next") : here;
    return this.page(`me/${step}${next ? `?${new URLSearchParams({ next })}` : ""}`);
  }

  /**
   * Where to go after signing in: the page that the address's query names if that is this server's, or else home.
   * @returns {string}
   */
  nextPage() {
    const address = new URL(`${this.base.href}${new URLSearchParams(location.search).get("next") ?? ""}`).href;
    return address.startsWith(this.base.href) ? address : this.base.href;
  }

  /**
   * The address of a room's page.
   * @param {string} room
   * @returns {string}
   */
  link(room) {
    return this.page(`r/${encodeURIComponent(room)}`);
  }

  /**
   * The address of a tournament's page, or of one of its other screens.
   * @param {string} id
   * @param {string} [screen]
   * @returns {string}
   */
  tournamentLink(id, screen) {
    return this.page(`t/${id}${screen ? `/${screen}` : ""}`);
  }

  /**
   * The ID in a room page's path, spelt as the server spells it. Any other path has none.
   * @param {string} path
   * @returns {string | undefined}
   */
  roomOf(path) {
    const typed = /^r\/([^/]+)/.exec(path.slice(this.base.pathname.length))?.[1];
    return typed && spellId(typed);
  }

  /**
   * Every game with its diagrams, who is signed in, and the presets for a new game. The first release sends no
   * presets, and gets a few.
   * @returns {Promise<Games>}
   */
  async games() {
    /** @type {Presets} */
    const presets = {
      turns: [32],
      clocks: [{ initial_ms: 300_000, increment_ms: 3000 }],
      levels: ["random", "easy", "medium", "hard", "expert"],
    };
    /** @type {Pick<Games, "games"> & Partial<Games>} */
    const answer = await this.get("games");
    return { presets, ...answer };
  }

  /**
   * A route's answer.
   * @template T
   * @param {string} tail
   * @param {AbortSignal} [signal] Ends the wait, which then has no time limit, and with it the server's work.
   * @returns {Promise<T>}
   */
  get(tail, signal) {
    return this.#json(this.route(tail), { signal });
  }

  /**
   * The answer of a route that takes a body, and changes nothing.
   * @template T
   * @param {string} tail
   * @param {Blob} body
   * @param {AbortSignal} [signal] Ends the wait, which then has no time limit, and with it the server's work.
   * @returns {Promise<T>}
   */
  ask(tail, body, signal) {
    return this.#json(this.route(tail), { method: "POST", body, signal });
  }

  /**
   * Sends a route a request that changes something. It goes through even if the page is left meanwhile.
   * @template T
   * @param {"POST" | "PUT" | "DELETE"} method
   * @param {string} tail
   * @param {object} [body]
   * @returns {Promise<T>}
   */
  send(method, tail, body) {
    const content = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
    return this.#json(this.route(tail), { method, keepalive: true, ...content });
  }

  /**
   * Takes note of a refusal's code, which may show that the player is no longer signed in.
   * @param {string | undefined} code
   */
  noteRefusal(code) {
    if (code === "not_signed_in" || code === "bad_token") this.dispatchEvent(new Event("session-missing"));
  }

  /**
   * A room as a list shows it, with no `seats`.
   * @param {string} room
   * @returns {Promise<GameSummary>}
   */
  summary(room) {
    return this.get(`rooms/${room}/summary`);
  }

  /**
   * A room's current state. Fetching it takes no seat.
   * @param {string} room
   * @returns {Promise<State>}
   */
  state(room) {
    return this.get(`rooms/${room}`);
  }

  /**
   * A page of a room's moves, starting after the first `from`.
   * @param {string} room
   * @param {number} from
   * @returns {Promise<History>}
   */
  moves(room, from) {
    return this.get(`rooms/${room}/moves?from=${from}`);
  }

  /**
   * The position after so many moves, with the events of the last.
   * @param {string} room
   * @param {number} moves
   * @returns {Promise<Update>}
   */
  position(room, moves) {
    return this.get(`rooms/${room}/positions/${moves}`);
  }

  /**
   * The games in a file.
   * @param {Blob} file
   * @param {string} [game] The ID of the game that the file means if it names none.
   * @returns {Promise<RecordEntry[]>}
   */
  async records(file, game) {
    const MAX_MIB = 2;
    if (file.size > MAX_MIB * 2 ** 20) throw new Failure(`That file is over ${MAX_MIB} MiB. Split it.`);
    /** @type {Records} */
    const { games } = await this.ask(game ? `records?game=${game}` : "records", file);
    return games;
  }

  /**
   * A text's QR code, as rows in which `#` is dark.
   * @param {string} text
   * @returns {Promise<string[]>}
   */
  qr(text) {
    return this.#json(new URL("qr", this.assets).href, { method: "POST", body: text });
  }

  /**
   * Whether the server answers a plain request. A proxy's own answer for a server that is down does not count.
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>}
   */
  async isUp(signal) {
    const answer = await fetch(new URL("healthz", this.base), { cache: "no-store", signal }).catch(() => undefined);
    await answer?.text().catch(() => undefined);
    return answer !== undefined && answer.status < 500;
  }

  /**
   * Why the server rejects this page's WebSockets, if it does. A browser hides the reason, so this asks over HTTP.
   * @returns {Promise<Failure | undefined>}
   */
  async rejection() {
    const answer = await fetch(this.route("ws"), { method: "POST" }).catch(() => undefined);
    const body = await answer?.json().catch(() => undefined);
    return body?.message && new Failure(body.message, body.code);
  }

  /**
   * Whether the server no longer has the version that this page runs.
   * @returns {Promise<boolean>}
   */
  async isStale() {
    const answer = await fetch(new URL("icon.svg", this.assets), { cache: "no-store" }).catch(() => undefined);
    return answer?.status === 404;
  }

  /**
   * Fetches an address and returns its JSON, or throws a `Failure`. No answer is left in the browser's cache.
   * @template T
   * @param {string} address
   * @param {RequestInit} [options]
   * @returns {Promise<T>}
   */
  async #json(address, options) {
    const TIMEOUT_MS = 15_000;
    const signal = options?.signal ?? AbortSignal.timeout(TIMEOUT_MS);
    const answer = await fetch(address, { ...options, cache: "no-store", signal }).catch(() => undefined);
    const body = await answer?.json().catch(() => undefined);
    if (answer?.ok && (body || answer.status === 204)) return body;
    this.noteRefusal(body?.code);
    if (body?.message) throw new Failure(body.message, body.code);
    throw answer?.status === 413 ? new Failure("That file is too large. Choose a smaller one.") : Failure.unreachable();
  }
}

/**
 * A room's or a tournament's ID from an address, spelt as the server spells it.
 * @param {string} typed
 * @returns {string}
 */
export function spellId(typed) {
  const bare = typed.toUpperCase().replace(/%[0-9A-F]{2}|[^0-9A-Z]/g, "");
  return bare.replace(/O/g, "0").replace(/[IL]/g, "1").replace(/^.{4}/, "$&-") || "-";
}
