/** @file What needs the player's attention: a lost link, pending and refused actions, offers, and paused clocks. */

/** @import { Offer } from "protocol" */
/** @import { Change, Room } from "../state/room.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Report } from "./reports.js" */
import { readAbsence } from "../state/clocks.js";
import { button, el, sync, write } from "../views/dom.js";
import { icon } from "../views/icons.js";
import { isYou } from "../views/labels.js";
import { describeAction, describeOffer } from "../views/sentences.js";
import { countdown } from "../views/text.js";
import { changeReports, entryReports } from "./reports.js";

/**
 * One notice. Its element is kept for as long as its key is, so that a countdown in its text moves no focus.
 * @typedef {object} Notice
 * @property {string} key
 * @property {"trouble" | "question" | "info" | "sending"} kind
 * @property {string} text
 * @property {() => HTMLElement[]} [buttons]
 */

/** The list of notices. Most follow from the room's state. Reports stay until the player acts or dismisses them. */
export class Notices {
  element = el("div", { class: "notices" });
  /** A report that any action would remove stays at least this long, so that a premove does not hide it unread. */
  static #READING_MS = 3000;

  /** @type {Report[]} */
  #reports;
  #reportedAt = performance.now();
  #room;

  /**
   * Follows a room, and starts with what there is to say on entering it.
   * @param {Room} room
   * @param {Store} store
   */
  constructor(room, store) {
    const unsaved = "This browser blocks storage, so your seat will not be remembered. Keep this page open.";
    this.#room = room;
    this.#reports = entryReports(room);
    if (!store.isPersistent && room.seats.length > 0 && !room.isPlayers)
      this.#reports.push({ kind: "trouble", text: unsaved });
    room.on((change) => this.#handleChange(change), room.signal);
  }

  /** Shows the notices that apply now. The most urgent come first, since a short screen has room for only two. */
  show() {
    const notices = [
      ...this.#link(),
      ...this.#room.state.offers.flatMap((offer) => this.#offer(offer)),
      ...this.#absence(),
      ...this.#reports.map((report) => this.#dismissible(report)),
      ...this.#sending(),
    ];
    sync(
      this.element,
      notices,
      ({ key }) => key,
      ({ kind, buttons }) =>
        el(
          "p",
          { class: `notice ${kind}` },
          el("span", { role: kind === "trouble" && "alert" }),
          ...(buttons?.() ?? []),
        ),
    );
    notices.forEach(({ text }, index) => write(this.element.children[index].children[0], text));
  }

  /**
   * Drops the reports that a change has made needless, and adds those that it calls for.
   * @param {Change} change
   */
  #handleChange(change) {
    const news = changeReports(change, this.#room);
    const isRead = performance.now() - this.#reportedAt > Notices.#READING_MS;
    if (news.length > 0) this.#reportedAt = performance.now();
    const isOffered = change.type === "update" && change.events.some(({ type }) => type === "offered");
    const hasEnded = "before" in change && this.#room.state.result && !change.before.result;
    const isNeedless = (/** @type {Report} */ { kind, text, until }) =>
      (change.type === "acted" && (until ? until === change.kind : isRead)) ||
      (hasEnded && until && isRead) ||
      (isOffered && kind === "info") ||
      news.some((report) => report.text === text);
    this.#reports = [...this.#reports.filter((report) => !isNeedless(report)), ...news];
  }

  /**
   * A report's notice, with a button that removes it.
   * @param {Report} report
   * @returns {Notice}
   */
  #dismissible({ kind, text }) {
    const dismiss = () => {
      this.#reports = this.#reports.filter((report) => report.text !== text);
      this.show();
    };
    return {
      key: text,
      kind,
      text,
      buttons: () => [button(icon("cross"), dismiss, { class: "quiet", "aria-label": "Dismiss" })],
    };
  }

  /**
   * The notice of a lost connection.
   * @returns {Notice[]}
   */
  #link() {
    const { isConnected, state } = this.#room;
    const clock = typeof state.clock?.running === "number" ? " The clock may still be running." : "";
    return isConnected ? [] : [{ key: "link", kind: "trouble", text: `Connection lost. Reconnecting…${clock}` }];
  }

  /**
   * One notice for all the pending actions. Chat shows its own.
   * @returns {Notice[]}
   */
  #sending() {
    const { pending, game } = this.#room;
    const actions = pending.flatMap(({ message }) => (message.type === "chat" ? [] : describeAction(message, game)));
    return actions.length > 0 ? [{ key: "sending", kind: "sending", text: `Sending ${actions.join(", ")}…` }] : [];
  }

  /**
   * An open offer's notice, with the buttons to answer or withdraw it. There is none while such an answer is pending.
   * @param {Offer} offer
   * @returns {Notice[]}
   */
  #offer({ seat, what }) {
    const room = this.#room;
    const key = `offer ${seat} ${what}`;
    const text = describeOffer({ seat, what }, room);
    const answer = (/** @type {"accept" | "decline"} */ type) => () => room.act({ type, what, step: room.state.step });
    if (!text || room.pending.some(({ message }) => "what" in message && message.what === what)) return [];
    if (room.seats.length === 0) return [{ key, kind: "info", text }];
    if (isYou(room, seat)) {
      const buttons = () => (room.hasDelivery ? [button("Withdraw", () => room.act({ type: "withdraw", what }))] : []);
      return [{ key, kind: "info", text, buttons }];
    }
    const buttons = () => [
      button("Accept", answer("accept"), { class: "primary" }),
      button("Decline", answer("decline")),
    ];
    return [{ key, kind: "question", text, buttons }];
  }

  /**
   * The notice about a player who is away: the clocks wait for them, or the win may be claimed.
   * @returns {Notice[]}
   */
  #absence() {
    const room = this.#room;
    const absence = readAbsence(room);
    const isPaused = room.state.clock?.paused && room.isConnected;
    const paused = "The clocks are paused until both players are back.";
    if (!absence) return isPaused ? [{ key: "away", kind: "info", text: paused }] : [];
    const { action: type, ms } = absence;
    if (ms > 0) {
      const advice = isPaused ? `${paused} You may start them in` : "Your opponent has left. You may claim the win in";
      return [{ key: "away", kind: "info", text: `${advice} ${countdown(ms)}.` }];
    }
    const label = isPaused ? "Start the clocks" : "Claim the win";
    const buttons = () => [button(label, () => room.act({ type }), { class: "primary" })];
    return [{ key: type, kind: "question", text: "Your opponent has not returned.", buttons }];
  }
}
