/** @file Every result of a tournament in one table, with a row for each entrant. */

/** @import { Pairing, Standing, Tournament } from "protocol" */
import { el } from "../views/dom.js";
import { differenceText, pointsText } from "./words.js";

/**
 * One pairing, from the side of one of its players.
 * @typedef {{ round: number, opponent: string, seat: number, pairing: Pairing }} Meeting
 */

/**
 * An empty box for the table. On a small screen it scrolls sideways, by the keyboard too.
 * @returns {HTMLElement}
 */
export function crossTableBox() {
  return el("div", { class: "wide-table", role: "region", "aria-label": "Cross table", tabindex: 0 });
}

/**
 * The table of a whole tournament. A round robin has a column for each opponent, and a Swiss one for each round.
 * @param {Tournament} tournament
 * @returns {HTMLTableElement}
 */
export function crossTable(tournament) {
  const { system, rounds, standings } = tournament;
  const isSwiss = system === "swiss";
  const numbers = new Map(standings.map(({ player }, index) => [player, index + 1]));
  const meetings = meetingsByPlayer(tournament);
  const columns = isSwiss ? rounds.map(({ number }) => `R${number}`) : [...numbers.values()].map(String);
  const headings = ["No.", "Player", ...columns, "Points", "Buchholz", "Pieces", "Rank"];
  const head = headings.map((text, index) => el("th", { scope: "col", class: index === 1 && "entrant" }, text));
  const rows = standings.map(({ player, points, buchholz, piece_difference: difference, rank }, index) => {
    const own = meetings.get(player) ?? [];
    return el(
      "tr",
      {},
      el("td", { class: "faint" }, String(index + 1)),
      el("th", { scope: "row", class: "entrant" }, el("bdi", {}, player)),
      ...(isSwiss ? roundCells(tournament, player, own, numbers) : opponentCells(standings, player, own)),
      el("td", { class: "points" }, pointsText(points)),
      el("td", {}, pointsText(buchholz)),
      el("td", {}, differenceText(difference)),
      el("td", {}, String(rank)),
    );
  });
  const table = el(
    "table",
    { class: "cross-table" },
    el("caption", {}, el("span", {}, legend(tournament))),
    el("thead", {}, el("tr", {}, ...head)),
    el("tbody", {}, ...rows),
  );
  // The table's width in `em`, roughly, from which the printed page takes its font size.
  const cellWidth = isSwiss ? 3.6 : tournament.double ? 3 : 1.9;
  table.style.setProperty("--width", String(33 + cellWidth * columns.length));
  return table;
}

/**
 * Each player's pairings, in the order of the rounds.
 * @param {Tournament} tournament
 * @returns {Map<string, Meeting[]>}
 */
function meetingsByPlayer({ standings, rounds }) {
  /** @type {Map<string, Meeting[]>} */
  const meetings = new Map(standings.map(({ player }) => [player, []]));
  for (const { number: round, pairings } of rounds) {
    for (const pairing of pairings) {
      const { players } = pairing;
      players.forEach((name, seat) => meetings.get(name)?.push({ round, opponent: players[1 - seat], seat, pairing }));
    }
  }
  return meetings;
}

/**
 * A Swiss player's cell for each round: the points, and the number of the opponent's row.
 * @param {Tournament} tournament
 * @param {string} player
 * @param {Meeting[]} meetings
 * @param {Map<string, number>} numbers
 * @returns {HTMLElement[]}
 */
function roundCells({ rounds }, player, meetings, numbers) {
  return rounds.map(({ number, bye }) => {
    const meeting = meetings.find(({ round }) => round === number);
    if (meeting) return cell(result(meeting), " ", el("small", {}, `v${numbers.get(meeting.opponent)}`));
    return bye === player ? cell(el("b", { class: "won" }, "1"), " ", el("small", {}, "bye")) : cell(el("b", {}, "–"));
  });
}

/**
 * A round-robin player's cell for each opponent, with the points of each of their games.
 * @param {Standing[]} standings
 * @param {string} player
 * @param {Meeting[]} meetings
 * @returns {HTMLElement[]}
 */
function opponentCells(standings, player, meetings) {
  return standings.map(({ player: other }) => {
    const results = meetings.filter(({ opponent }) => opponent === other).map(result);
    return other === player ? el("td", { class: "met self" }) : cell(...results.flatMap((it) => [it, " "]));
  });
}

/**
 * A cell for results.
 * @param {...(Node | string)} content
 * @returns {HTMLElement}
 */
function cell(...content) {
  return el("td", { class: "met" }, ...content);
}

/**
 * A player's points from one game, with a mark if they did not come from play.
 * @param {Meeting} meeting
 * @returns {HTMLElement}
 */
function result({ seat, pairing: { points, set, forfeit } }) {
  if (!points) return el("b", {}, "?");
  const mark = set ? "*" : forfeit ? "F" : "";
  return el("b", { class: ["lost", "drawn", "won"][2 * points[seat]] }, pointsText(points[seat]) + mark);
}

/**
 * How to read the table. It explains only the marks that occur.
 * @param {Tournament} tournament
 * @returns {string}
 */
function legend({ system, rounds }) {
  const pairings = rounds.flatMap((round) => round.pairings);
  const notes = [
    system === "swiss" ? "1 v4: a point against no. 4" : "A row has its player's points against each number",
    pairings.some(({ forfeit, set }) => forfeit && !set) && "F: forfeit",
    pairings.some(({ set }) => set) && "*: set by the organiser",
    pairings.some(({ points }) => !points) && "?: no result",
  ];
  return notes.filter(Boolean).join(" · ");
}
