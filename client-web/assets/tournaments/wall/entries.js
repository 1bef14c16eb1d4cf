/** @file The wall while entries are open: the QR code, and who has entered. */

/** @import { App } from "../../app.js" */
/** @import { Following } from "../following.js" */
/** @import { View } from "./page.js" */
import { el, sync } from "../../views/dom.js";
import { isLocal, qr } from "../../views/sharing.js";
import { localAdvice } from "../local-advice.js";
import { fillSlot } from "../slot.js";
import { FittedBox } from "./fitted-box.js";

/**
 * Builds the view.
 * @param {App} app
 * @param {Following} following
 * @param {AbortSignal} signal Aborted when this stage ends.
 * @returns {View}
 */
export function entriesView(app, following, signal) {
  const slot = el("div", { class: "wall-invitation" });
  const list = el("ul", { class: "wall-entrants", "aria-label": "Entrants" });
  const box = new FittedBox(list, "li", Infinity, signal);
  const show = () => {
    const { link, isConnected, tournament } = following;
    const names = tournament.standings.filter(({ withdrawn }) => !withdrawn).map(({ player }) => player);
    const unnamed = tournament.entrants - tournament.standings.length;
    const last = names.length === 0 ? "Nobody has entered yet." : unnamed > 0 && `… and ${unnamed} more`;
    // A code that the server failed to draw has removed itself, and is asked for again.
    if (isConnected && !isLocal(link) && !slot.querySelector(".qr")) slot.replaceChildren();
    fillSlot(slot, link, () => (isLocal(link) ? localAdvice(link) : invitation(app, link)));
    sync(list, last ? [...names, last] : names, String, (text) =>
      el("li", { dir: "auto", class: text === last && "faint" }, text),
    );
    box.fit();
  };
  return { element: el("div", { class: "wall-entries" }, slot, box.element), show };
}

/**
 * The link's QR code, over the link for those who type it.
 * @param {App} app
 * @param {string} link
 * @returns {HTMLElement}
 */
function invitation(app, link) {
  const address = el("p", { class: "address" }, link.replace(/^https?:\/\//, ""));
  return el("div", { class: "scan" }, el("h2", {}, "Scan to enter"), qr(app.api, link), address);
}
