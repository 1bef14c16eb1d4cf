/** @file A square that is chosen during the opponent's turn, and played as soon as the server's options allow it. */

/** @import { Square } from "protocol" */
/** @import { Change, Room } from "./room.js" */

/** A player's premove in one room. It knows no rules, only the options that the server has sent. */
export class Premove {
  /** @type {Square | undefined} */
  square;
  /** Whether the square was marked as clearing the player's own cluster when they chose it. */
  isKnownToClear = false;
  /** @type {string[] | undefined} The options of the player's latest turn. */
  #ownOptions;
  #room;
  #cancelled;

  /**
   * Starts with no premove. Pass each of the room's changes to `handleChange`.
   * @param {Room} room
   * @param {(square: Square, wouldClear: boolean) => void} cancelled Called if the new options rule the premove out.
   */
  constructor(room, cancelled) {
    this.#room = room;
    this.#cancelled = cancelled;
    if (room.ownTurn !== undefined) this.#ownOptions = room.state.options;
  }

  /**
   * Whether a square that is chosen now is a premove: in a timed game, from one's own move until the next turn.
   * @returns {boolean}
   */
  get isPossible() {
    const { seats, state, ownTurn, pendingMove } = this.#room;
    const isWaiting = ownTurn === undefined || pendingMove !== undefined;
    return seats.length === 1 && Boolean(state.clock) && state.status === "playing" && isWaiting;
  }

  /**
   * Chooses an empty square. Any other square, or the same one again, cancels the premove.
   * @param {Square} square
   */
  choose(square) {
    const { state, pendingMove } = this.#room;
    const [row, column] = square;
    const isRepeat = [this.square, pendingMove].map(String).includes(String(square));
    this.square = state.board[row][column] === "." && !isRepeat ? square : undefined;
    this.isKnownToClear = this.#ownOptions?.[row][column] === "!";
  }

  /** Forgets the premove. */
  cancel() {
    this.square = undefined;
  }

  /**
   * Drops the premove if the game took another course, and otherwise settles it at the start of the player's turn.
   * @param {Change} change
   */
  handleChange(change) {
    const { state, ownTurn, pendingMove } = this.#room;
    const isTakenBack = "before" in change && state.moves < change.before.moves;
    const isMoveRefused = "action" in change && change.action?.type === "move";
    if (state.result || isTakenBack || isMoveRefused) this.cancel();
    if (ownTurn === undefined) return;
    this.#ownOptions = state.options;
    const { square } = this;
    if (!square || pendingMove) return;
    const option = state.options[square[0]][square[1]];
    this.cancel();
    if (option === "+" || (option === "!" && this.isKnownToClear)) {
      this.#room.act({ type: "move", step: state.step, square });
    } else this.#cancelled(square, option === "!");
  }
}
