/** @file The tab's title and icon. */

import { set } from "./dom.js";

/** The title names what waits for the player, on this page and elsewhere. The icon changes while anything does. */
export class Title {
  /** @type {string[]} */
  #news = [];
  /** @type {string[]} */
  #elsewhere = [];
  #subject = "";

  /**
   * Sets the present page's part.
   * @param {string[]} news What waits for the player here, the most pressing first.
   * @param {string} [subject] What the page is about.
   */
  show(news, subject = "Odd Clusters") {
    const all = [...news, ...this.#elsewhere];
    const title = [...all, subject].join(" · ");
    const icon = document.querySelector("link[rel=icon]");
    const file = all.length > 0 ? "../icon-turn.svg" : "../icon.svg";
    this.#news = news;
    this.#subject = subject;
    if (document.title !== title) document.title = title;
    if (icon) set(icon, { href: new URL(file, import.meta.url).href });
  }

  /**
   * Sets the part that stays from page to page.
   * @param {string[]} news
   */
  showElsewhere(news) {
    this.#elsewhere = news;
    this.show(this.#news, this.#subject || undefined);
  }
}
