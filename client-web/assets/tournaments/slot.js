/** @file A part of a page that is built again only when what it shows has changed. */

import { sync } from "../views/dom.js";

/**
 * Gives a parent one child. The present child stays, and keeps the focus, if it was built from equal facts.
 * @param {Element} parent
 * @param {unknown} facts Everything that the child depends on.
 * @param {() => Element} build
 */
export function fillSlot(parent, facts, build) {
  sync(parent, [facts], (it) => JSON.stringify(it), build);
}
