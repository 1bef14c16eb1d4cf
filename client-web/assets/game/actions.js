/** @file What a player can do besides moving, and the result. */

/** @import { Proposal } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Room } from "../state/room.js" */
import { confirm } from "../views/dialog.js";
import { button, el, set, write } from "../views/dom.js";
import { guide } from "../views/guide.js";
import { ending, playerName } from "../views/text.js";

/** The result and the buttons. Only those that apply are shown. */
export class Actions {
  #verdict = el("h2");
  #why = el("p");
  #result = el("section", { class: "result" }, this.#verdict, this.#why);
  /** @type {[HTMLElement, () => unknown][]} Each control, and when it applies. */
  #controls;
  #room;

  /**
   * Builds every control.
   * @param {App} app
   * @param {Room} room
   * @param {() => void} review Goes to the start of the game.
   */
  constructor(app, room, review) {
    this.#room = room;
    const isSeated = room.seats.length > 0;
    const isPractice = room.seats.length > 1 || room.state.players.some((player) => player?.kind === "computer");
    const isPlaying = () => isSeated && room.state.status === "playing";
    const propose = (/** @type {Proposal} */ what) => room.act({ type: "offer", what, step: room.state.step });
    const takeBack = (/** @type {MouseEvent} */ event) => {
      // The computer agrees at once, so a double click would take back twice.
      if (event.detail <= 1) propose("takeback");
    };
    const hasOffered = () => room.state.offers.some((it) => room.seats.includes(it.seat));
    const canRematch = () =>
      isSeated && !hasOffered() && room.state.result && !room.state.next_room && !room.state.players.includes(null);
    const rules = async () =>
      guide((await app.games().catch(() => [])).find((it) => it.game === room.game.game) ?? room.game);
    const record = app.api.route(`rooms/${room.id}/record${room.seats.length === 1 ? `?seat=${room.seats[0]}` : ""}`);
    const goToRematch = () =>
      isSeated ? room.followRematch() : app.enter({ type: "watch", room: room.state.next_room ?? "" });
    this.#controls = [
      [
        button("Take the seat", () => app.sit({ type: "join", room: room.id }), { class: "primary" }),
        () => !isSeated && room.state.status === "waiting",
      ],
      [button("Rematch", () => propose("rematch"), { class: "primary" }), canRematch],
      [button("Go to the rematch", goToRematch, { class: "primary" }), () => room.state.next_room],
      [button("Review", review), () => room.state.result && room.state.moves],
      [el("a", { class: "button", href: app.api.base.href }, "New game"), () => room.state.result],
      [button("Hint", () => room.ask({ type: "hint", step: room.state.step })), () => isPlaying() && isPractice],
      [button("Take back", takeBack), () => isPlaying() && room.state.moves],
      [
        button("End and count", () =>
          confirm("Offer to end the game now, and count?", "Offer to end", () => propose("end")),
        ),
        isPlaying,
      ],
      [
        button("Abort", () => confirm("Call the game off? Nobody wins.", "Abort", () => room.act({ type: "abort" }))),
        () => isSeated && room.state.abortable,
      ],
      [
        button("Resign", () => confirm("Resign, and lose the game?", "Resign", () => room.act({ type: "resign" }))),
        isPlaying,
      ],
    ];
    this.extras = el(
      "p",
      { class: "row extras" },
      button("How to play", rules, { class: "link" }),
      el("a", { class: "link", href: record, download: `${room.game.game}-${room.id}.pgn` }, "Download"),
      isSeated && button("Move to another device", () => room.ask({ type: "handoff" }), { class: "link" }),
    );
    this.buttons = el("p", { class: "row buttons" }, ...this.#controls.map(([control]) => control));
    this.result = this.#result;
  }

  /**
   * Shows the result, and the buttons that apply in the room's present state.
   * @param {boolean} isSettled Whether the board's animation has finished. The result is hidden until it has.
   */
  show(isSettled) {
    const { state } = this.#room;
    const [verdict, why] = ending(state);
    const series =
      state.series && [0, 1].map((seat) => `${playerName(state, seat)} ${state.series?.wins[seat]}`).join(", ");
    write(this.#verdict, verdict);
    write(
      this.#why,
      series ? `${why} Series: ${series}${state.series?.draws ? `, drawn ${state.series.draws}` : ""}.` : why,
    );
    set(this.#result, { hidden: !state.result || !isSettled });
    for (const [control, applies] of this.#controls) set(control, { hidden: !applies() });
  }
}
