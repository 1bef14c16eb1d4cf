/** @file The two players: their pieces, names, connections, counts and clocks. */

/** @import { Room } from "../state/room.js" */
import { el, set, write } from "../views/dom.js";
import { chip } from "../views/picture.js";
import { time } from "../views/words.js";

/** A card for each seat. A timer runs only while a clock does. */
export class Players {
  #cards;
  #room;
  #timer = 0;

  /**
   * Builds the cards.
   * @param {Room} room
   */
  constructor(room) {
    this.#room = room;
    this.#cards = room.game.pieces.map((_, seat) => {
      const parts = {
        name: el("bdi", { class: "name" }),
        link: el("small"),
        count: el("span"),
        clock: el("span", { class: "clock", role: "timer" }),
      };
      const count = el(
        "b",
        { class: "count" },
        parts.count,
        el("span", { class: "unseen" }, ` ${room.game.pieces[seat].colour} pieces`),
      );
      const who = el("span", { class: "described" }, parts.name, parts.link);
      return { ...parts, card: el("div", { class: "player" }, chip(room.game, seat), who, parts.clock, count) };
    });
    this.element = el("section", { class: "players", "aria-label": "Players" }, ...this.#cards.map(({ card }) => card));
    room.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Shows the room as it stands, with the counts of the position that is on the board.
   * @param {number[]} score
   */
  show(score) {
    const { state } = this.#room;
    this.#cards.forEach(({ card, name, link, count }, seat) => {
      const connection = this.#connection(seat);
      write(name, state.players[seat]?.name ?? "Free seat");
      write(link, connection);
      write(count, String(score[seat]));
      set(card, { "data-moving": state.to_move === seat, "data-away": connection === "away" });
    });
    this.#tick();
  }

  /**
   * What to say of a seat's connection.
   * @param {number} seat
   * @returns {string}
   */
  #connection(seat) {
    const { state, seats, presence, lostAt } = this.#room;
    const player = state.players[seat];
    if (seats.some((own) => own === seat)) return seats.length === 1 ? "you" : "";
    if (player?.kind === "computer") return player.level ?? "";
    if (!player || !presence || lostAt) return "";
    return presence.connected[seat] ? "online" : "away";
  }

  /** Shows both clocks, and comes back when the running one's face will change. With the link down, nothing runs. */
  #tick() {
    const { state, arrived, lostAt } = this.#room;
    clearTimeout(this.#timer);
    this.#cards.forEach(({ clock }, seat) => {
      set(clock, { hidden: !state.clock });
      if (!state.clock) return;
      const isRunning = state.clock.running === seat;
      const used = (lostAt || performance.now()) - arrived.state - state.clock.hold_ms;
      const left = Math.max(0, state.clock.left_ms[seat] - (isRunning ? Math.max(0, used) : 0));
      write(clock, time(left));
      set(clock, { "data-running": isRunning, "data-low": left < 20_000 });
      const wait = Math.max(0, -used) + (left % (left < 10_000 ? 100 : 1000)) + 1;
      if (isRunning && left > 0 && !lostAt) this.#timer = setTimeout(() => this.#tick(), wait);
    });
  }
}
