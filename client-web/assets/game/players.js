/** @file The two players: their pieces, names, connections, counts and clocks. */

/** @import { Room } from "../state/room.js" */
import { el, set, write } from "../views/dom.js";
import { pieceIcon } from "../views/picture.js";
import { time } from "../views/text.js";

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
        caption: el("small"),
        count: el("span"),
        clock: el("span", { class: "clock", role: "timer" }),
      };
      const count = el(
        "b",
        { class: "count" },
        parts.count,
        el("span", { class: "visually-hidden" }, ` ${room.game.pieces[seat].colour} pieces`),
      );
      const who = el("span", { class: "described" }, parts.name, parts.caption);
      return { ...parts, card: el("div", { class: "player" }, pieceIcon(room.game, seat), who, parts.clock, count) };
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
    this.#cards.forEach(({ card, name, caption, count }, seat) => {
      write(name, state.players[seat]?.name ?? "Free seat");
      write(caption, this.#caption(seat));
      write(count, String(score[seat]));
      set(card, { "data-moving": state.to_move === seat, "data-away": this.#isConnected(seat) === false });
    });
    this.#tick();
  }

  /**
   * The words under a player's name: "you", the computer's level, or whether they are connected.
   * @param {number} seat
   * @returns {string}
   */
  #caption(seat) {
    const { state, seats } = this.#room;
    const player = state.players[seat];
    if (seats.some((own) => own === seat)) return seats.length === 1 ? "you" : "";
    if (player?.kind === "computer") return player.level ?? "";
    const isConnected = this.#isConnected(seat);
    if (isConnected === undefined) return "";
    return isConnected ? "online" : "away";
  }

  /**
   * Whether the person in a seat is connected. It is undefined if that is unknown, or no remote person has the seat.
   * @param {number} seat
   * @returns {boolean | undefined}
   */
  #isConnected(seat) {
    const { state, seats, presence, isConnected } = this.#room;
    const player = state.players[seat];
    const isRemote = player && player.kind !== "computer" && !seats.some((own) => own === seat);
    return isRemote && presence && isConnected ? presence.connected[seat] : undefined;
  }

  /** Shows both clocks, and sets a timer for the running one's next change. It runs on while disconnected. */
  #tick() {
    const { state, arrived } = this.#room;
    clearTimeout(this.#timer);
    this.#cards.forEach(({ clock }, seat) => {
      set(clock, { hidden: !state.clock });
      if (!state.clock) return;
      const isRunning = state.clock.running === seat;
      const used = performance.now() - arrived.state - state.clock.hold_ms;
      const left = Math.max(0, state.clock.left_ms[seat] - (isRunning ? Math.max(0, used) : 0));
      write(clock, time(left));
      set(clock, { "data-running": isRunning, "data-low": left < 20_000 });
      const wait = Math.max(0, -used) + (left % (left < 10_000 ? 100 : 1000)) + 1;
      if (isRunning && left > 0) this.#timer = setTimeout(() => this.#tick(), wait);
    });
  }
}
