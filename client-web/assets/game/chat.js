/** @file The room's chat. */

/** @import { ChatLine } from "protocol" */
/** @import { App } from "../app.js" */
/** @import { Change, Room } from "../state/room.js" */
import { button, el, set, sync, write } from "../views/dom.js";
import { form } from "../views/fields.js";
import { icon } from "../views/icons.js";
import { playerName } from "../views/labels.js";
import { tagText } from "../views/who.js";

/** @typedef {Pick<ChatLine, "seat" | "text"> & { key: string, isPending?: boolean }} Line */

/** The latest lines, a field for a player to add one, and a button that counts the lines that were out of view. */
export class Chat {
  static #KEPT_LINES = 50;

  #log = el("div", { class: "log", role: "log", "aria-label": "Chat", tabindex: 0 });
  #input = el("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    input: () => this.#save(),
  });
  #mute = button("", () => this.#toggleMute(), { class: "link" });
  #badge = el("span", { class: "unread" });
  /** Scrolls to the chat, on a screen where it is out of view. */
  button = el(
    "button",
    { type: "button", class: "tool to-chat", click: () => this.#reveal() },
    icon("chat"),
    "Chat",
    this.#badge,
  );
  /** @type {Line[]} What was said in the earlier games of the series, by this room's seats. */
  #earlier;
  /** The `seq` up to which the lines have been in view. */
  #readSeq;
  #isInView = false;
  #app;
  #room;

  /**
   * Builds the card, with what this tab kept of the series' chat and of a half-typed line.
   * @param {App} app
   * @param {Room} room
   */
  constructor(app, room) {
    const kept = app.tab.get(`chat:${room.id}`);
    this.#app = app;
    this.#room = room;
    this.#earlier = kept?.earlier ?? [];
    this.#input.value = kept?.draft ?? "";
    this.#readSeq = room.state.seq;
    // The last game's page is still there, and the player may be typing in it.
    if (document.activeElement?.matches(".chat input")) queueMicrotask(() => this.#input.focus());
    const sender = form(() => this.#say(), this.#input, el("button", {}, "Send"));
    sender.classList.add("inline");
    const heading = el("div", { class: "heading" }, el("h2", {}, "Chat"), this.#mute);
    this.element = el("section", { class: "card chat" }, heading, this.#log, room.seats.length > 0 && sender);
    const observer = new IntersectionObserver(
      (entries) => {
        this.#isInView = entries[entries.length - 1].intersectionRatio > 0.9;
        this.show();
      },
      { threshold: [0.5, 0.95] },
    );
    observer.observe(this.#log);
    room.signal.addEventListener("abort", () => observer.disconnect());
    room.on((change) => this.#handleChange(change), room.signal);
  }

  /** Shows the lines. With chat switched off, or nothing to read and nobody to talk to, the card is hidden. */
  show() {
    const room = this.#room;
    const { chat, seats, state, presence, pending, hasNoChat } = room;
    const isMuted = this.#app.store.get("muted");
    const newest = this.#log.lastChild;
    const sending = pending.flatMap(({ id, message }) =>
      message.type === "chat" ? { key: id, seat: seats[0], text: message.text, isPending: true } : [],
    );
    const said = this.#lines();
    const lines = [...said.filter(({ seat }) => !isMuted || seats.includes(seat)), ...sending];
    sync(
      this.#log,
      lines,
      ({ key, seat }) => `${key} ${playerName(room, seat)}`,
      (line) => this.#item(line),
    );
    write(this.#mute, isMuted ? "Unmute" : "Mute");
    const isRemote = state.players.some((player, seat) => player?.kind === "human" && !seats.some((it) => it === seat));
    const canTalk = seats.length > 0 && (isRemote || presence?.watchers);
    for (const part of [this.element, this.button]) set(part, { hidden: hasNoChat || (!canTalk && said.length === 0) });
    if (this.#isInView || isMuted) this.#readSeq = state.seq;
    const unread = chat.filter(({ seq, seat }) => seq > this.#readSeq && !seats.includes(seat)).length;
    write(this.#badge, unread ? String(unread) : "");
    set(this.button, { "aria-label": unread > 0 && `Chat, ${unread} unread` });
    if (newest !== this.#log.lastChild) requestAnimationFrame(() => (this.#log.scrollTop = this.#log.scrollHeight));
  }

  /**
   * The latest lines of the whole series.
   * @returns {Line[]}
   */
  #lines() {
    const { id, chat } = this.#room;
    const here = chat.map(({ seq, seat, text }) => ({ key: `${id} ${seq}`, seat, text }));
    return [...this.#earlier, ...here].slice(-Chat.#KEPT_LINES);
  }

  /**
   * One line of the log.
   * @param {Line} line
   * @returns {HTMLElement}
   */
  #item({ seat, text, isPending }) {
    const speaker = el("b", {}, el("bdi", {}, playerName(this.#room, seat)));
    const { state, seats } = this.#room;
    const player = state.players[seat];
    const tag = !player?.unnamed && !seats.includes(seat) && tagText(this.#app, player);
    if (tag) speaker.append(" ", el("span", { class: "tag" }, tag));
    return el("p", {}, speaker, " ", el("bdi", {}, text), isPending && el("small", { class: "sending" }, " sending…"));
  }

  /**
   * Puts a line that did not count back into the field, and keeps the chat for a rematch that has begun.
   * @param {Change} change
   */
  #handleChange(change) {
    if ("action" in change && change.action?.type === "chat") this.#input.value ||= change.action.text;
    if (this.#room.state.next_room) this.#save();
  }

  /** Keeps the earlier lines and the half-typed one for a reload, and for the rematch, where the seats are swapped. */
  #save() {
    const { id, state } = this.#room;
    const draft = this.#input.value;
    this.#app.tab.set(`chat:${id}`, { earlier: this.#earlier, draft });
    if (!state.next_room) return;
    const earlier = this.#lines().map((line) => ({ ...line, seat: 1 - line.seat }));
    this.#app.tab.set(`chat:${state.next_room}`, { earlier, draft });
  }

  /** Sends what has been typed. */
  #say() {
    const text = this.#input.value.replace(/\s+/g, " ").trim();
    this.#input.value = "";
    this.#save();
    if (text) this.#room.act({ type: "chat", text });
  }

  /** Scrolls the card into view, and focuses the lines. The field would open a phone's keyboard over them. */
  #reveal() {
    this.element.scrollIntoView({ block: "center" });
    this.#log.focus({ preventScroll: true });
  }

  /** Hides the other player's lines, or shows them again. The choice is remembered. */
  #toggleMute() {
    this.#app.store.set("muted", !this.#app.store.get("muted"));
    this.show();
  }
}
