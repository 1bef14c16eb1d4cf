/** @file Recognises an action's effect among a room's events, for an older server that acknowledges nothing. */

/** @import { ClientMessage, Event, Seat } from "protocol" */

/**
 * Whether an event is what a player's action asked for, or leaves nothing for it to do.
 * @param {Event} event
 * @param {ClientMessage} action
 * @param {Seat[]} seats The player's.
 * @returns {boolean}
 */
export function isEffectOf(event, action, seats) {
  const isOwn = "seat" in event && seats.includes(event.seat);
  const agreements = { end: "ended", takeback: "taken_back", rematch: "rematch" };
  switch (action.type) {
    case "move":
      return event.type === "placed" && isOwn && String(event.square) === String(action.square);
    case "chat":
      return event.type === "chat" && isOwn && event.text === action.text;
    case "offer":
      return (event.type === "offered" && isOwn) || event.type === agreements[action.what];
    case "accept":
      return event.type === agreements[action.what];
    case "decline":
      return event.type === "declined" && isOwn;
    default:
      return event.type === "ended";
  }
}
