/** @file The tab's title and icon. */

import { set } from "./dom.js";

/**
 * Sets the tab's title, and its icon, which changes while something waits for the player.
 * @param {string[]} news What waits for the player, the most pressing first.
 * @param {string} [subject] What the page is about.
 */
export function showTitle(news, subject = "Odd Clusters") {
  const title = [...news, subject].join(" · ");
  const icon = document.querySelector("link[rel=icon]");
  const file = news.length > 0 ? "../icon-turn.svg" : "../icon.svg";
  if (document.title !== title) document.title = title;
  if (icon) set(icon, { href: new URL(file, import.meta.url).href });
}
