/** @file What to do about a tournament's link that only the server's own machine can open. */

import { el } from "../views/dom.js";

/**
 * The steps by which an organiser gets a link that phones can open.
 * @param {string} link
 * @returns {HTMLElement}
 */
export function localAdvice(link) {
  const { hostname, port, pathname } = new URL(link);
  const code = (/** @type {string} */ text) => el("code", {}, text);
  const steps = [
    ["Connect the phones and this computer to one Wi-Fi network or hotspot."],
    ["Serve on that network: ", code(`oddclusters serve --listen 0.0.0.0:${port || 80}`)],
    [
      "Find this computer's address in its network settings, and open the wall by that: ",
      code(`http://ADDRESS:${port || 80}${pathname}/wall`),
    ],
  ];
  return el(
    "div",
    { class: "local-advice" },
    el("p", {}, el("b", {}, `Phones cannot reach ${hostname}.`), " That address works only on this computer."),
    el("ol", {}, ...steps.map((step) => el("li", {}, ...step))),
  );
}
