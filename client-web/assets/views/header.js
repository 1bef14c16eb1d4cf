/** @file The bar above every page: the way home, the way to the player's own pages, and the sound. */

/** @import { App } from "../app.js" */
import { el, set, write } from "./dom.js";

/** The header. It says nothing of players on a server that has none. */
export class Header {
  #account = el("a", { class: "button quiet account", hidden: true });
  #name = el("bdi");
  #waiting = el("span", { class: "badge yours", hidden: true });
  #app;

  /**
   * Builds the header.
   * @param {App} app
   */
  constructor(app) {
    const logo = el("img", { src: new URL("icon.svg", app.api.assets).href, alt: "", width: 24, height: 24 });
    const brand = el("a", { class: "brand", href: app.api.base.href }, logo, "Odd Clusters");
    this.#app = app;
    this.#account.append(this.#name, this.#waiting);
    this.element = el("header", {}, brand, this.#account, app.sounds.button());
  }

  /** Shows the player's name, or else a link that signs in and returns to the present page. */
  show() {
    const { api, session } = this.#app;
    write(this.#name, session.player ?? "Sign in");
    set(this.#account, { hidden: !session.accounts, href: session.player ? api.page("me/games") : api.signInLink() });
  }

  /**
   * Shows how many games and challenges wait for the player.
   * @param {number} number
   */
  showWaiting(number) {
    this.#waiting.replaceChildren(String(number), el("span", { class: "visually-hidden" }, " waiting for you"));
    set(this.#waiting, { hidden: number === 0 });
  }
}
