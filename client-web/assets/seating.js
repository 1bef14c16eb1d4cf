/** @file Asks for new seats: in a new room, in somebody else's, or by a quick match. */

/** @import { ClientMessage } from "protocol" */
/** @import { App } from "./app.js" */
import { chosenTerms } from "./state/quick-terms.js";
import { newToken } from "./state/seats.js";
import { nameProblem } from "./views/fields.js";
import { nameDialog } from "./views/name-form.js";

/** Completes and stores each request for a seat, and has the app enter its room. */
export class Seating {
  #app;

  /**
   * Takes the app that shows the rooms.
   * @param {App} app
   */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Asks for a new seat, under the player's name and with a token that is stored before it is sent.
   * @param {Extract<ClientMessage, { type: "create" | "join" | "quick" | "seek" | "redeem" }>} request
   */
  sit(request) {
    const app = this.#app;
    // Another tab may have taken the seat since this page was drawn.
    if (request.type === "join" && app.seats.get(request.room)) return app.go(app.api.link(request.room));
    if (app.session.mustSignIn && request.type !== "redeem") return app.go(app.api.signInLink());
    const name = request.type === "redeem" || app.session.player ? undefined : app.store.get("name") || undefined;
    const retry = (/** @type {string} */ shorter) => {
      app.store.set("name", shorter);
      this.sit(request);
    };
    if (name && nameProblem(name)) return nameDialog("Choose a shorter name", retry, name);
    this.send({ ...(name && { name }), ...request, token: newToken() });
  }

  /**
   * Looks for a quick match on the remembered terms, but not with this browser itself.
   * @param {string} game
   */
  search(game) {
    const app = this.#app;
    const waiting = app.seats.all().filter(({ standing }) => standing === "waiting");
    const avoid = waiting.map(({ room }) => room);
    const { clock, rated } = chosenTerms(app.store, app.presets);
    this.sit(clock ? { type: "seek", game, clock, rated, avoid } : { type: "quick", game, avoid });
  }

  /**
   * Goes on with a search after a break. If nobody came before it, the search starts afresh: nobody is paired with a
   * player who is away, so somebody else may be waiting by now.
   * @param {string} room
   * @param {string} token
   * @returns {Promise<() => void>}
   */
  async searchAgain(room, token) {
    const app = this.#app;
    const { game, players } = await app.api.state(room);
    if (players.includes(null)) this.withdrawSearch(room);
    return () => (players.includes(null) ? this.search(game) : app.enter({ type: "resume", room, token }));
  }

  /**
   * Calls off a player's search that was left, which would otherwise stay among their games. A guest's is listed nowhere.
   * @param {string} room
   */
  withdrawSearch(room) {
    const app = this.#app;
    if (!app.session.player || app.session.isLeaving) return;
    app.api.send("DELETE", `me/challenges/${room}`).catch(() => undefined);
  }

  /**
   * Stores a request for a seat, so that a reload repeats it, and then sends it.
   * @param {ClientMessage} entry
   */
  send(entry) {
    const app = this.#app;
    app.seats.saveRequest(/** @type {ClientMessage & { token: string }} */ (entry), Boolean(app.session.player));
    app.enter(entry);
  }
}
