/** @file Events, offers, actions and results in words, for whoever is looking. */

/** @import { ClientMessage, Description, Event, Offer, Proposal, Square, State } from "protocol" */
/** @import { View } from "./labels.js" */
import { does, isYou, playerName, subject } from "./labels.js";
import { count, squareName } from "./text.js";

/**
 * Sentences that describe events. Chat and the game's end are left out.
 * @param {Event[]} events
 * @param {View & { game: Description }} view
 * @param {boolean} [isSpoken] Whether to name the squares that a sighted player sees marked.
 * @returns {string}
 */
export function describeEvents(events, view, isSpoken) {
  const MAX_NAMED = 8;
  const name = (/** @type {Square} */ square) => squareName(view.game, square);
  const list = (/** @type {Square[]} */ squares) =>
    isSpoken && squares.length <= MAX_NAMED ? `: ${squares.map(name).join("; ")}` : "";
  const sentences = events.map((event) => {
    switch (event.type) {
      case "joined":
        return `${playerName(view, event.seat)} has joined.`;
      case "placed":
        return `${does(view, event.seat, "play")} ${name(event.square)}.`;
      case "even_cluster":
        return `An even cluster of ${event.squares.length} is cleared${list(event.squares)}.`;
      case "flipped":
        return `That flips ${count(event.squares.length, "piece")}${list(event.squares)}.`;
      case "passed":
        return `${does(view, event.seat, "pass")}, with no legal move.`;
      case "taken_back":
        return `Taken back: ${count(event.moves, "move")}.`;
      case "offered":
        return describeOffer(event, view);
      case "declined":
        return `${does(view, event.seat, "decline")} the ${offerNoun(event.what)}. ${event.why ?? ""}`.trim();
      case "withdrawn":
        return `${does(view, event.seat, "withdraw")} the ${offerNoun(event.what)}.`;
      case "resumed":
        return "The clocks go on.";
      default:
        return "";
    }
  });
  return sentences.filter(Boolean).join(" ");
}

/**
 * An offer as a sentence, or nothing for one of a later version.
 * @param {Offer} offer
 * @param {View} view
 * @returns {string}
 */
export function describeOffer({ seat, what }, view) {
  const [verb, rest] =
    { end: ["offer", "to end and count"], takeback: ["ask", "for a takeback"], rematch: ["offer", "a rematch"] }[
      what
    ] ?? [];
  return verb ? `${does(view, seat, verb)} ${rest}.` : "";
}

/**
 * What an offer is called, as words that fit after "the".
 * @param {Proposal} what
 * @returns {string}
 */
export function offerNoun(what) {
  return { end: "offer to end", takeback: "request for a takeback", rematch: "offer of a rematch" }[what] ?? "offer";
}

/**
 * One of the player's own actions, as words that fit after "Sending".
 * @param {ClientMessage} action
 * @param {Description} game
 * @returns {string}
 */
export function describeAction(action, game) {
  if (action.type === "move") return `your move ${squareName(game, action.square)}`;
  if (action.type === "offer") return `your ${offerNoun(action.what)}`;
  if (action.type === "chat") return `your message “${action.text}”`;
  /** @type {Partial<Record<ClientMessage["type"], string>>} */
  const nouns = {
    resign: "resignation",
    abort: "request to abort",
    claim: "claim of the win",
    accept: "acceptance",
    decline: "decision to decline",
    withdraw: "withdrawal",
    start_clocks: "request to start the clocks",
    set_name: "name",
    hint: "request for a hint",
    handoff: "request for a link",
  };
  return `your ${nouns[action.type]}`;
}

/**
 * Whether a tournament's game ended because a first move did not come in time.
 * @param {Pick<State, "result" | "moves" | "tournament">} game
 * @returns {boolean}
 */
export function isForfeit({ tournament, result, moves }) {
  return Boolean(tournament) && result?.reason === "timeout" && moves < 2;
}

/**
 * A game's result as a headline, and why it ended. The winner is congratulated on every screen. Both are empty while
 * the game goes on.
 * @param {View & { state: Pick<State, "result" | "score" | "invitation" | "moves" | "tournament"> }} view
 * @returns {[string, string]}
 */
export function ending(view) {
  const { result, score, players, invitation, tournament } = view.state;
  if (!result) return ["", ""];
  if (invitation?.declined) return [`${invitation.player} declined the challenge.`, "No game was played."];
  const { winner, reason } = result;
  const loser = 1 - (winner ?? 0);
  if (tournament && reason === "aborted")
    return ["The organiser stopped this game.", "Its result, if one was set, is in the standings."];
  if (isForfeit(view.state))
    return [`${does(view, 1 - loser, "win")} by forfeit.`, `${subject(view, loser)} made no first move in time.`];
  /** @type {Record<string, string>} */
  const counted = {
    board_full: "The board is full.",
    no_moves: "Neither player can move.",
    agreed: "Ended by agreement.",
    turn_limit: "That was the last turn.",
  };
  /** @type {Record<string, string>} */
  const others = {
    resigned: `${subject(view, loser)} resigned.`,
    timeout: `${subject(view, loser)} ran out of time.`,
    abandoned: `${subject(view, loser)} left the game.`,
    aborted: "The game was aborted before both had moved.",
  };
  const why = counted[reason] ?? others[reason] ?? "The game is over.";
  if (winner === null) return [counted[reason] ? `It is a draw, ${score[0]} each.` : "Nobody wins.", why];
  const margin = (/** @type {number} */ seat) => (counted[reason] ? ` ${score[seat]} to ${score[1 - seat]}` : "");
  const name = players[winner]?.unnamed ? "" : playerName(view, winner);
  if (isYou(view, winner)) return [`You win${margin(winner)}!`, `${why} Congratulations${name && `, ${name}`}!`];
  if (isYou(view, loser)) return [`You lose${margin(loser)}.`, `${why} Congratulations to ${name || "your opponent"}.`];
  return [`Congratulations to ${playerName(view, winner)}, who wins${margin(winner)}!`, why];
}
