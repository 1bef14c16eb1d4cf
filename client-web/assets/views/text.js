/** @file Squares, events and results in words. */

/** @import { ClientMessage, Description, Event, Square, State, TimeControl } from "protocol" */

/**
 * A square as the board's labels name it.
 * @param {Description} game
 * @param {Square} square
 * @returns {string}
 */
export function squareName(game, [row, column]) {
  const down = game.rows[row];
  const across = game.columns[column];
  return /^\d/.test(across) ? `${down},${across}` : `${across}${down}`;
}

/**
 * What to call a seat's player.
 * @param {{ players: ({ name: string } | null)[] }} state
 * @param {number} seat
 * @returns {string}
 */
export function playerName({ players }, seat) {
  return players[seat]?.name ?? `Player ${seat + 1}`;
}

/**
 * Sentences that describe events, given the state that came with them. Chat and the game's end are left out.
 * @param {Event[]} events
 * @param {State} state
 * @param {Description} game
 * @returns {string}
 */
export function describeEvents(events, state, game) {
  const list = (/** @type {Square[]} */ squares) =>
    squares.map((it) => squareName(game, it)).join(game.layout === "squares" ? ", " : "; ");
  const sentences = events.map((event) => {
    const name = "seat" in event ? playerName(state, event.seat) : "";
    switch (event.type) {
      case "joined":
        return `${name} has joined.`;
      case "placed":
        return `${name} plays ${squareName(game, event.square)}.`;
      case "even_cluster":
        return `That makes an even cluster of ${event.squares.length}, which is cleared: ${list(event.squares)}.`;
      case "flipped":
        return `That flips ${event.squares.length > 4 ? `${event.squares.length} pieces` : list(event.squares)}.`;
      case "passed":
        return `${name} has no legal move, and passes.`;
      case "taken_back":
        return `Taken back: ${count(event.moves, "move")}.`;
      case "offered":
        return offer(name, event.what);
      case "declined":
        return `${name} declines. ${event.why ?? ""}`.trim();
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
 * @param {string} name
 * @param {string} what
 * @returns {string}
 */
export function offer(name, what) {
  const words = {
    end: "offers to end the game and count",
    takeback: "asks for a takeback",
    rematch: "offers a rematch",
  };
  return Object.hasOwn(words, what) ? `${name} ${words[/** @type {keyof words} */ (what)]}.` : "";
}

/**
 * One of the player's own actions, as words that fit after "Sending".
 * @param {ClientMessage} action
 * @param {Description} game
 * @returns {string}
 */
export function describeAction(action, game) {
  if (action.type === "move") return `your move ${squareName(game, action.square)}`;
  if (action.type === "chat") return `your message “${action.text}”`;
  /** @type {Partial<Record<ClientMessage["type"], string>>} */
  const nouns = {
    resign: "resignation",
    abort: "request to abort",
    claim: "claim of the win",
    offer: "offer",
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
 * Who won, and why the game ended. Both are empty while it goes on.
 * @param {Pick<State, "result" | "score"> & Parameters<typeof playerName>[0]} state
 * @returns {[string, string]}
 */
export function ending(state) {
  if (!state.result) return ["", ""];
  const { winner, reason } = state.result;
  const loser = playerName(state, 1 - (winner ?? 0));
  /** @type {Record<string, string>} */
  const counted = {
    board_full: "The board is full.",
    no_moves: "Neither player can move.",
    agreed: "The players agreed to end and count.",
    turn_limit: "That was the last turn.",
  };
  /** @type {Record<string, string>} */
  const others = {
    resigned: `${loser} resigned.`,
    timeout: `${loser} ran out of time.`,
    abandoned: `${loser} left the game.`,
    aborted: "The game was aborted before both had moved.",
  };
  const why = counted[reason] ?? others[reason] ?? "The game is over.";
  if (winner === null) return [counted[reason] ? `It is a draw, ${state.score[0]} each.` : "Nobody wins.", why];
  const margin = counted[reason] ? ` ${state.score[winner]} to ${state.score[1 - winner]}` : "";
  return [`Congratulations to ${playerName(state, winner)}, who wins${margin}!`, why];
}

/**
 * A game's time control and turn limit, such as "5+3 · 32 turns each".
 * @param {{ clock?: TimeControl | null, turns: number | null }} terms
 * @returns {string}
 */
export function terms({ clock, turns }) {
  const control = clock ? `${+(clock.initial_ms / 60_000).toFixed(2)}+${clock.increment_ms / 1000}` : "No clock";
  return turns ? `${control} · ${count(turns, "turn")} each` : control;
}

/**
 * The time on a clock, as text. It shows tenths in the last ten seconds, and never more time than there is.
 * @param {number} ms
 * @returns {string}
 */
export function time(ms) {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const tenths = ms < 10_000 ? `.${Math.floor((ms % 1000) / 100)}` : "";
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}${tenths}`;
}

/**
 * A wait as text, rounded up to whole seconds: "45 s", or "9:30" from a minute and a half on.
 * @param {number} ms
 * @returns {string}
 */
export function countdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds < 90 ? `${seconds} s` : time(seconds * 1000);
}

/**
 * A number with its noun, such as "1 move" or "2 moves".
 * @param {number} number
 * @param {string} thing
 * @returns {string}
 */
export function count(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}
