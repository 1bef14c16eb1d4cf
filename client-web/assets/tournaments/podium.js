/** @file The first three places of a tournament that is over. */

/** @import { Standing } from "protocol" */
import { el } from "../views/dom.js";
import { pointsPhrase } from "./words.js";

/**
 * A step for each of the first three ranks. Entrants who are level share a step, and one with no points gets none.
 * @param {Standing[]} standings
 * @returns {HTMLElement}
 */
export function podium(standings) {
  const NAMES_ON_A_STEP = 4;
  const steps = [1, 2, 3].map((rank) => {
    const level = standings.filter((it) => it.rank === rank && it.points > 0);
    const names = level.slice(0, NAMES_ON_A_STEP).map(({ player }) => el("b", { dir: "auto" }, player));
    const others = level.length > names.length && el("span", {}, `and ${level.length - names.length} more`);
    if (level.length === 0) return undefined;
    const step = el("span", { class: "step" }, el("b", {}, String(rank)), " ", pointsPhrase(level[0].points));
    return el("li", { class: `rank${rank}` }, ...names, others, " ", step);
  });
  return el("ol", { class: "podium", "aria-label": "Podium" }, ...steps);
}
