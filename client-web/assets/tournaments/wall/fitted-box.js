/** @file A box on the wall, whose content is made as large as fits without scrolling. */

import { el } from "../../views/dom.js";

/**
 * Scales its content by its font size, so the content's lengths must be in `em`. Items beyond a number are shown a page
 * at a time, and the pages turn by themselves.
 */
export class FittedBox {
  static #PAGE_MS = 10_000;

  #turns = 0;
  #pageSize;
  #items;

  /**
   * Wraps the content, and fits it again whenever the box changes its size.
   * @param {HTMLElement} content
   * @param {string} items A selector for the content's items.
   * @param {number} pageSize The most items to show at once.
   * @param {AbortSignal} signal Stops the pages and the fitting.
   */
  constructor(content, items, pageSize, signal) {
    this.element = el("div", { class: "fitted" }, content);
    this.#items = items;
    this.#pageSize = pageSize;
    const observer = new ResizeObserver(() => this.fit());
    const timer = setInterval(() => {
      this.#turns += 1;
      if (this.element.querySelector(".off-page")) this.fit();
    }, FittedBox.#PAGE_MS);
    observer.observe(this.element);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      clearInterval(timer);
    });
  }

  /** Shows the present page's items, and searches for the largest font at which they fit. Call it after changing them. */
  fit() {
    const HALVINGS = 8;
    const LARGEST_SHARE = 1 / 22;
    const box = this.element;
    const items = [...box.querySelectorAll(this.#items)];
    const pages = Math.max(1, Math.ceil(items.length / this.#pageSize));
    const perPage = Math.ceil(items.length / pages);
    items.forEach((item, index) =>
      item.classList.toggle("off-page", Math.floor(index / perPage) !== this.#turns % pages),
    );
    let fits = 4;
    let overflows = innerHeight * LARGEST_SHARE;
    for (let step = 0; step < HALVINGS; step++) {
      const size = (fits + overflows) / 2;
      box.style.setProperty("--fitted", `${size}px`);
      if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) overflows = size;
      else fits = size;
    }
    box.style.setProperty("--fitted", `${fits}px`);
  }
}
