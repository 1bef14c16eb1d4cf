/** @file The wall at the end: the podium and the cross table. */

/** @import { App } from "../../app.js" */
/** @import { Following } from "../following.js" */
/** @import { View } from "./page.js" */
import { el } from "../../views/dom.js";
import { crossTable, crossTableBox } from "../cross-table.js";
import { podium } from "../podium.js";
import { fillSlot } from "../slot.js";
import { FittedBox } from "./fitted-box.js";

/**
 * Builds the view. It fetches the whole tournament once, and again if the organiser corrects a result afterwards.
 * @param {App} _app
 * @param {Following} following
 * @param {AbortSignal} signal Aborted when the wall is left.
 * @returns {View}
 */
export function finalView(_app, following, signal) {
  const PAGE_SIZE = 32;
  const RETRY_MS = 2000;
  const winners = el("div", { class: "winners" });
  const slot = crossTableBox();
  const box = new FittedBox(slot, "tbody tr", PAGE_SIZE, signal);
  let shownSeq = -1;
  let isFetching = false;
  const fetchTable = async () => {
    isFetching = true;
    while (!signal.aborted && shownSeq < following.tournament.seq) {
      const whole = await following.fetchWhole().catch(() => undefined);
      if (whole) {
        shownSeq = whole.seq;
        slot.replaceChildren(crossTable(whole));
        box.fit();
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    isFetching = false;
  };
  const show = () => {
    const { standings, round } = following.tournament;
    fillSlot(winners, standings, () => podium(standings));
    if (round > 0 && !isFetching) fetchTable();
  };
  return { element: el("div", { class: "wall-final" }, winners, box.element), show };
}
