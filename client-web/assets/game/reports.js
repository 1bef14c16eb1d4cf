/** @file Sentences about things that happened once, and that the room's state does not show. */

/** @import { Event, Offer, State } from "protocol" */
/** @import { Change, Room } from "../state/room.js" */
import { isYou } from "../views/labels.js";
import { describeAction, describeEvents, offerNoun } from "../views/sentences.js";
import { count } from "../views/text.js";

/**
 * Something to tell the player until they dismiss it or act again.
 * @typedef {object} Report
 * @property {"trouble" | "info"} kind
 * @property {string} text
 * @property {string} [until] The type of action that makes it needless. Without one, any action does.
 */

/**
 * What to say on entering a room: that a restore took its game back, or that a seat has arrived on this device.
 * @param {Room} room
 * @returns {Report[]}
 */
export function entryReports({ lostProgress, state, cameBy }) {
  if (cameBy === "redeem") return [{ kind: "info", text: "Your seat is now on this device." }];
  if (!lostProgress) return [];
  const lost = lostProgress.moves - state.moves;
  const what = lost > 1 ? `${count(lost, "move")} are` : lost === 1 ? "move is" : "changes are";
  return [{ kind: "trouble", text: `The server was restored from a backup, so the last ${what} lost.` }];
}

/**
 * What to say about a change: an action that did not count, or what became of an offer or a code.
 * @param {Change} change
 * @param {Room} room
 * @returns {Report[]}
 */
export function changeReports(change, room) {
  if (change.type === "refused" || change.type === "unconfirmed") {
    const { action } = change;
    const what = action && describeAction(action, room.game);
    const text =
      change.type === "refused"
        ? `${what ? `Refused: ${what}. ` : ""}${change.message}`
        : `No answer came to ${what}. If it does not show, it was not sent.`;
    return [{ kind: "trouble", text, until: action?.type }];
  }
  if (!("before" in change)) return [];
  const events = change.type === "update" ? change.events : undefined;
  const texts = [
    ...(events ?? []).map((event) => describeAnswer(event, room)),
    ...change.before.offers.map((offer) => describeLapse(offer, change.before, events, room)),
  ];
  return texts.filter(Boolean).map((text) => ({ kind: "info", text }));
}

/**
 * A sentence for an event that ends a wait, unless the viewer caused it here.
 * @param {Event} event
 * @param {Room} room
 * @returns {string}
 */
function describeAnswer(event, room) {
  if (event.type === "redeemed" && room.seats[0] === event.seat) {
    return "Your other device now has this seat. You can play on either.";
  }
  const isAnswer = (event.type === "declined" || event.type === "withdrawn") && !isYou(room, event.seat);
  return isAnswer ? describeEvents([event], room) : "";
}

/**
 * A sentence for an offer that has closed with no event to say why. It is empty if it is open, or was answered.
 * @param {Offer} offer
 * @param {State} before
 * @param {Event[] | undefined} events Undefined if the link was down meanwhile.
 * @param {Room} room
 * @returns {string}
 */
function describeLapse({ seat, what }, before, events, room) {
  const { state, pending } = room;
  const isOpen = state.offers.some((offer) => offer.seat === seat && offer.what === what);
  const isMoot = state.next_room || state.status !== before.status;
  const offer = `${isYou(room, seat) ? "Your" : "The"} ${offerNoun(what)}`;
  if (isOpen || isMoot) return "";
  if (events) {
    const isGranted = what === "takeback" && events.some(({ type }) => type === "taken_back");
    return state.step === before.step || isGranted ? "" : `${offer} has lapsed, because the position changed.`;
  }
  if (pending.some(({ message }) => "what" in message && message.what === what)) return "";
  if (state.step !== before.step) return `${offer} is no longer open. The position changed while you were away.`;
  return `${offer} was ${isYou(room, seat) ? "declined" : "withdrawn"}.`;
}
