/** @file The page that stands in for another until the server has answered. */

import { el, write } from "./dom.js";

/** Says "Connecting…", and what is wrong if that takes long. */
export class ConnectingPage {
  #trouble = el("p", { role: "alert" });
  #since = performance.now();
  element = el("div", { class: "loading" }, el("h1", {}, "Connecting…"), this.#trouble);

  /**
   * Notes that an attempt has failed. A failure in the first second is not worth a word.
   * @param {string} [why] The server's reason, if it gave one.
   */
  noteFailure(why) {
    const QUIET_MS = 1000;
    const isSaid = this.#trouble.textContent !== "";
    if (why || (!isSaid && performance.now() - this.#since > QUIET_MS)) {
      write(this.#trouble, `${why ?? "The server does not answer."} This page keeps trying.`);
    }
  }
}
