/** @file The line that says how far a tournament has come. */

/** @import { Following } from "./following.js" */
import { el, set, write } from "../views/dom.js";
import { countdown } from "../views/text.js";
import { stageText } from "./words.js";

/**
 * Builds the line, which follows the tournament, counts down to a round that starts by itself, and tells of an outage.
 * @param {Following} following
 * @returns {HTMLElement}
 */
export function stageLine(following) {
  const TICK_MS = 250;
  const stage = el("span", { role: "status" });
  const next = el("span", { role: "timer" });
  const outage = el("span", { class: "outage", role: "alert" }, "The server does not answer. Trying again…");
  const show = () => {
    const { tournament, arrivedAt, isConnected } = following;
    const wait = isConnected ? tournament.next_round_in_ms : undefined;
    const left = typeof wait === "number" && countdown(wait - (performance.now() - arrivedAt));
    write(stage, stageText(tournament));
    write(next, left ? ` · The next starts in ${left}` : "");
    set(outage, { hidden: isConnected });
  };
  const ticker = setInterval(show, TICK_MS);
  following.signal.addEventListener("abort", () => clearInterval(ticker));
  following.on(show);
  return el("p", { class: "tournament-stage" }, stage, next, " ", outage);
}
