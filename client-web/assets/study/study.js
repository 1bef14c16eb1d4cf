/** @file One board's state: its game, its variations and the position that is shown. */

/** @import { Description, Line, LinePage, LinePosition, Square, StudyGame } from "protocol" */
/** @import { Source } from "./address.js" */
/** @import { SavedBoard } from "./memory.js" */
/** @import { Requests } from "./requests.js" */
/** @import { MoveNode } from "./tree.js" */
import { Tree, childAt, pathTo } from "./tree.js";

/** A game under study. It fires `moved` when the tree or the current node has changed, and `changed` after anything. */
export class Study extends EventTarget {
  /** How many moves on each side of a missing position are fetched with it. */
  static #REACH = 400;

  /** @type {Square | undefined} The move that awaits the server's answer. */
  pending;
  /** Why the last request for a position failed. It lasts until the next step. */
  problem = "";
  /** Whether the current node was reached by one move forward. */
  hasAdvanced = false;
  /** @type {LinePosition} The current node's position, or while that is being fetched, the one shown before. */
  position;
  /** Rises with every step, so that the answer about a move is not shown once the user has gone elsewhere. */
  #steps = 0;
  #isFetching = false;

  /**
   * Starts at the game's first position.
   * @param {{ game: Description, source: Source, requests: Requests, recorded: StudyGame, saved?: SavedBoard }} parts
   */
  constructor({ game, source, requests, recorded, saved }) {
    super();
    this.game = game;
    this.source = source;
    this.requests = requests;
    this.recorded = recorded;
    this.tree = new Tree(recorded.played.line.moves, saved?.tried);
    this.current = this.tree.root;
    this.position = recorded.played.positions[0];
    this.#fill(this.tree.main, recorded.played);
  }

  /**
   * The seat that may move in the position that is shown, if a move can be tried there.
   * @returns {number | undefined}
   */
  get mover() {
    return (this.requests.takesLines ? this.current.position?.state.to_move : undefined) ?? undefined;
  }

  /**
   * Whether the current node is off the main line.
   * @returns {boolean}
   */
  get isInVariation() {
    return this.tree.main[this.current.number] !== this.current;
  }

  /**
   * A link that opens the position that is shown, relative to the server's root. A room's link keeps its names.
   * @returns {string}
   */
  get link() {
    const { current, source, tree } = this;
    const isRooms = source.room && (tree.isRecorded(current) || !current.link);
    return `${isRooms ? `study#room=${source.room}` : (current.link ?? this.recorded.played.link)}&at=${current.number}`;
  }

  /**
   * The line that ends at a node.
   * @param {MoveNode} node
   * @param {Square[]} [more] Moves to add after it.
   * @returns {Line}
   */
  lineTo(node, more = []) {
    const moves = pathTo(node).flatMap(({ square }) => (square ? [square] : []));
    return { ...this.recorded.played.line, moves: [...moves, ...more] };
  }

  /**
   * The whole line that the current node is on, with its transcript and its link.
   * @returns {Promise<LinePage>}
   */
  wholeLine() {
    const end = this.tree.walk(this.current, Infinity);
    return this.requests.positions(this.lineTo(end), end.number);
  }

  /**
   * Makes a node the current one at once, and fetches its position if that is missing.
   * @param {MoveNode} node
   */
  go(node) {
    if (node !== this.current) this.hasAdvanced = node.parent === this.current;
    this.current = node;
    this.position = node.position ?? this.position;
    this.pending = undefined;
    this.problem = "";
    this.#steps++;
    this.dispatchEvent(new Event("moved"));
    this.notify();
    this.#fetchCurrent();
  }

  /**
   * Goes so many moves on along the current line, or back.
   * @param {number} by
   */
  step(by) {
    this.go(this.tree.walk(this.current, by));
  }

  /** Goes back to where the current variation left the main line. */
  returnToGame() {
    this.go(this.tree.branchPoint(this.current));
  }

  /**
   * Plays moves from a node, and goes to the last. Those that are not yet in the tree become a variation.
   * @param {MoveNode} from
   * @param {Square[]} squares
   */
  async play(from, squares) {
    const known = squares.length > 0 && childAt(from, squares[0]);
    if (known) return void (await this.play(known, squares.slice(1)));
    if (squares.length === 0) return this.go(from);
    const steps = ++this.#steps;
    this.pending = from === this.current ? squares[0] : undefined;
    this.notify();
    try {
      const page = await this.requests.positions(this.lineTo(from, squares), from.number + 1);
      if (steps !== this.#steps) return;
      const last = squares.reduce((node, square) => this.tree.add(node, square), from);
      this.#fill(pathTo(last), page);
      this.go(last);
    } catch (error) {
      if (steps === this.#steps) this.fail(error);
    }
  }

  /**
   * Deletes a tried move with all that follow it. If the board showed one of them, it goes to the position before.
   * @param {MoveNode} node
   */
  remove(node) {
    this.tree.remove(node);
    this.go(this.tree.find(this.current.id) ?? node.parent ?? this.tree.root);
  }

  /**
   * Fetches a node's position if it is missing, with those around it.
   * @param {MoveNode} node
   */
  async fetch(node) {
    if (node.position) return;
    const reach = this.requests.takesLines ? Study.#REACH : 0;
    const end = this.tree.walk(node, reach);
    this.#fill(pathTo(end), await this.requests.positions(this.lineTo(end), Math.max(0, node.number - reach)));
  }

  /** Tells the page that something which it shows has changed. */
  notify() {
    this.dispatchEvent(new Event("changed"));
  }

  /** Fetches the current node's position, with one request at a time however fast the user steps. */
  async #fetchCurrent() {
    const node = this.current;
    if (node.position || this.#isFetching) return;
    this.#isFetching = true;
    const failure = await this.fetch(node).catch((/** @type {Error} */ error) => error);
    this.#isFetching = false;
    if (node === this.current && !node.position) this.fail(failure ?? new Error("This position is missing."));
    else {
      this.position = this.current.position ?? this.position;
      this.notify();
      this.#fetchCurrent();
    }
  }

  /**
   * Gives the nodes of a line the positions of a page.
   * @param {MoveNode[]} path By move number.
   * @param {LinePage} page
   */
  #fill(path, { from, positions, link }) {
    for (const [index, position] of positions.entries()) {
      const node = path[from + index];
      node.position ??= position;
      if (!this.tree.isRecorded(node)) node.link ??= link;
    }
  }

  /**
   * Shows why a request failed.
   * @param {unknown} error
   */
  fail(error) {
    this.pending = undefined;
    this.problem = /** @type {Error} */ (error).message;
    this.notify();
  }
}
