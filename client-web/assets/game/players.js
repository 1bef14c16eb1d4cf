/** @file The two players: their pieces, names, ratings, connections, counts, clocks and score in the series. */

/** @import { Seat } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Ratings } from "../state/ratings.js" */
/** @import { Room } from "../state/room.js" */
import { readClock } from "../state/clocks.js";
import { button, el, set, write } from "../views/dom.js";
import { isYou, playerName } from "../views/labels.js";
import { pieceIcon } from "../views/picture.js";
import { levelName, time } from "../views/text.js";
import { ratingText, tagText } from "../views/who.js";

/** A bar for each seat. A timer runs only while a clock does. */
export class Players {
  #bars;
  #app;
  #room;
  #ratings;
  #timer = 0;

  /**
   * Builds the bars. The near one is the viewer's, or else that of the person who had the series' first seat.
   * @param {App} app
   * @param {Room} room
   * @param {Ratings} ratings
   * @param {(seat: Seat) => void} askName Lets a player who has no name give one.
   */
  constructor(app, room, ratings, askName) {
    const near = room.seats.length === 1 ? room.seats[0] : Number(Boolean(room.state.series?.swapped));
    this.#app = app;
    this.#room = room;
    this.#ratings = ratings;
    this.#bars = /** @type {Seat[]} */ ([0, 1]).map((seat) => {
      const parts = {
        name: el("a", { class: "name", dir: "auto" }),
        tag: el("span", { class: "tag" }),
        rating: el("span", { class: "player-rating" }),
        caption: el("span", { class: "caption" }),
        series: el("span", { class: "series" }),
        addName: button("Add name", () => askName(seat), { class: "link" }),
        count: el("span"),
        clock: el("span", { class: "clock", role: "timer" }),
      };
      const unit = el("span", { class: "visually-hidden" }, ` ${room.game.pieces[seat].colour} pieces`);
      const count = el("b", { class: "count" }, pieceIcon(room.game, seat), parts.count, unit);
      const details = el("small", {}, parts.rating, parts.series, parts.caption, parts.addName);
      const who = el("span", { class: "described" }, el("span", { class: "person" }, parts.name, parts.tag), details);
      const bar = el(
        "div",
        { class: `player ${seat === near ? "near" : "far"}`, role: "group" },
        count,
        who,
        parts.clock,
      );
      return { ...parts, bar };
    });
    this.near = this.#bars[near].bar;
    this.far = this.#bars[1 - near].bar;
    room.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Shows the room as it stands, with the counts of the position that is on the board.
   * @param {number[]} score
   */
  show(score) {
    const room = this.#room;
    const { state, seats, hasDelivery } = room;
    this.#bars.forEach(({ bar, name, tag, rating, caption, series, addName, count }, seat) => {
      const player = state.players[seat];
      const label = player ? playerName(room, seat) : (state.invitation?.player ?? "Free seat");
      const rated = this.#ratings.shown[seat];
      const { wins, draws } = state.series ?? {};
      write(name, label);
      set(name, { href: player?.player ? this.#app.api.profileLink(player.player) : undefined });
      write(tag, player?.bot || !seats.some((own) => own === seat) ? tagText(this.#app, player) : "");
      write(rating, rated ? ratingText(rated) : "");
      write(caption, this.#caption(seat));
      write(series, wins ? `Series ${wins[seat]}–${wins[1 - seat]}${draws ? `, ${draws} drawn` : ""}` : "");
      write(count, String(score[seat]));
      set(addName, { hidden: !(hasDelivery && state.players[seat]?.unnamed && seats.some((own) => own === seat)) });
      set(bar, {
        "aria-label": label,
        "data-moving": state.to_move === seat,
        "data-connected": this.#isConnected(seat)?.toString(),
      });
    });
    this.#tick();
  }

  /**
   * The word under a player's name: "you", the computer's level, or whether they are connected.
   * @param {number} seat
   * @returns {string}
   */
  #caption(seat) {
    const player = this.#room.state.players[seat];
    if (isYou(this.#room, seat)) return player?.unnamed ? "" : "you";
    if (!player && this.#room.state.invitation) return "challenged";
    if (player?.level) return levelName(player.level);
    const isConnected = this.#isConnected(seat);
    if (isConnected === undefined) return "";
    return isConnected ? "online" : "away";
  }

  /**
   * Whether the person in a seat is connected. It is undefined if that is unknown, or no remote person has the seat.
   * Nor is being away worth a word in a slow game.
   * @param {number} seat
   * @returns {boolean | undefined}
   */
  #isConnected(seat) {
    const { state, seats, presence, isConnected } = this.#room;
    const player = state.players[seat];
    const isRemote = player && player.kind !== "computer" && !seats.some((own) => own === seat);
    if (!isRemote || !presence || !isConnected) return undefined;
    return presence.connected[seat] || (state.days ? undefined : false);
  }

  /** Shows both clocks, and sets a timer for the running one's next change. */
  #tick() {
    clearTimeout(this.#timer);
    this.#bars.forEach(({ clock }, seat) => {
      const reading = readClock(this.#room, seat);
      set(clock, { hidden: !reading });
      if (!reading) return;
      const { ms, isRunning, isLow, holdMs } = reading;
      write(clock, time(ms));
      set(clock, { "data-running": isRunning, "data-low": isLow });
      clock.style.setProperty("--left", Math.min(1, ms / (this.#room.state.clock?.initial_ms ?? 1)).toFixed(3));
      const wait = holdMs + (ms % (ms < 10_000 ? 100 : 1000)) + 1;
      if (isRunning && ms > 0) this.#timer = setTimeout(() => this.#tick(), wait);
    });
  }
}
