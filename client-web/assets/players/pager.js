/** @file A long list, shown one page at a time. */

import { button, el, set, write } from "../views/dom.js";

/**
 * Gets the page that a cursor names, or the first, with the cursor of the one after it.
 * @typedef {(cursor: string | undefined) => Promise<{ content: Node | undefined, next?: string | null }>} PageSource
 */

/** The present page, and the buttons to the ones around it. A page with no content shows a note. */
export class Pager {
  /** @type {(string | undefined)[]} The cursors of the pages up to the present one. */
  #trail = [];
  /** @type {string | undefined} */
  #next;
  #requests = 0;
  #content = el("div");
  #note = el("p", { class: "faint", role: "status" });
  #number = el("span", { class: "faint" });
  #back = button("Previous", () => this.#turnTo(this.#trail.slice(0, -1)));
  #forward = button("Next", () => this.#turnTo([...this.#trail, this.#next]));
  #buttons = el("p", { class: "pager", hidden: true }, this.#back, this.#number, this.#forward);
  element = el("div", { class: "paged", tabindex: -1 }, this.#content, this.#note, this.#buttons);
  #source;
  #empty;

  /**
   * Starts empty: call `restart` next.
   * @param {PageSource} source
   * @param {string} empty What to say when there is nothing to list.
   */
  constructor(source, empty) {
    this.#source = source;
    this.#empty = empty;
  }

  /** Shows the first page, fetched afresh. */
  async restart() {
    this.#content.replaceChildren();
    set(this.#buttons, { hidden: true });
    write(this.#note, "Looking…");
    await this.#show([undefined]);
  }

  /**
   * Shows another page from its top.
   * @param {(string | undefined)[]} trail
   */
  async #turnTo(trail) {
    if (await this.#show(trail)) this.#content.scrollIntoView({ block: "start" });
    this.element.focus({ preventScroll: true });
  }

  /**
   * Fetches and shows the last page of a trail, unless another has been asked for meanwhile.
   * @param {(string | undefined)[]} trail
   * @returns {Promise<boolean>} Whether it is shown.
   */
  async #show(trail) {
    const request = ++this.#requests;
    const page = await this.#source(trail.at(-1)).catch((/** @type {Error} */ error) => error);
    if (request !== this.#requests) return false;
    write(this.#note, page instanceof Error ? page.message : page.content ? "" : this.#empty);
    if (page instanceof Error) return false;
    this.#trail = trail;
    this.#next = page.next ?? undefined;
    this.#content.replaceChildren(page.content ?? "");
    write(this.#number, `Page ${trail.length}`);
    set(this.#back, { disabled: trail.length === 1 });
    set(this.#forward, { disabled: !page.next });
    set(this.#buttons, { hidden: trail.length === 1 && !page.next });
    return true;
  }
}
