/** @file The room's chat. */

/** @import { Room } from "../state/room.js" */
/** @import { Store } from "../state/store.js" */
import { button, el, set, sync, write } from "../views/dom.js";
import { form } from "../views/fields.js";
import { playerName } from "../views/text.js";

/** The latest lines, a field for a player to add one, and a button that mutes the opponent. */
export class Chat {
  #log = el("div", { class: "log", role: "log", "aria-label": "Chat", tabindex: 0 });
  #input = el("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #mute;
  #room;
  #store;

  /**
   * Builds the card.
   * @param {Room} room
   * @param {Store} store
   */
  constructor(room, store) {
    this.#room = room;
    this.#store = store;
    this.#mute = button("", () => this.#toggle(), { class: "link" });
    const sender = form(() => this.#say(), this.#input, el("button", {}, "Send"));
    sender.classList.add("inline");
    const heading = el("div", { class: "heading" }, el("h2", {}, "Chat"), this.#mute);
    room.on((change) => {
      // A line that did not count goes back into the field, so that the player can correct it.
      if ("action" in change && change.action?.type === "chat") this.#input.value ||= change.action.text;
    }, room.signal);
    const foot = room.hasNoChat ? el("p", { class: "faint" }, "Chat is switched off on this server.") : sender;
    this.element = el("section", { class: "card chat" }, heading, this.#log, room.seats.length > 0 && foot);
  }

  /** Shows the lines. With nobody to talk to, the card is hidden. */
  show() {
    const { chat, seats, state, presence, pending } = this.#room;
    const isMuted = this.#store.get("muted");
    const newest = this.#log.lastChild;
    const isRemote = state.players.some(
      (player, seat) => player?.kind === "human" && !seats.some((own) => own === seat),
    );
    const said = chat
      .filter((line) => !isMuted || seats.includes(line.seat))
      .map(({ seq, seat, text }) => ({ key: String(seq), seat, text, isPending: false }));
    const sending = pending.flatMap(({ id, message }) =>
      message.type === "chat" ? { key: id, seat: seats[0], text: message.text, isPending: true } : [],
    );
    sync(
      this.#log,
      [...said, ...sending],
      ({ key }) => key,
      ({ seat, text, isPending }) =>
        el(
          "p",
          {},
          el("b", {}, el("bdi", {}, playerName(state, seat))),
          " ",
          el("bdi", {}, text),
          isPending && el("small", { class: "sending" }, " sending…"),
        ),
    );
    write(this.#mute, isMuted ? "Unmute" : "Mute");
    set(this.element, { hidden: !isRemote && !presence?.watchers && chat.length === 0 });
    if (newest !== this.#log.lastChild) requestAnimationFrame(() => (this.#log.scrollTop = this.#log.scrollHeight));
  }

  /** Sends what has been typed. */
  #say() {
    const text = this.#input.value.replace(/\s+/g, " ").trim();
    this.#input.value = "";
    if (text) this.#room.act({ type: "chat", text });
  }

  /** Hides the other player's lines, or shows them again. The choice is remembered. */
  #toggle() {
    this.#store.set("muted", !this.#store.get("muted"));
    this.show();
  }
}
