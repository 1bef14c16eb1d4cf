/** @file A game's moves, and the variations that have been tried from them. */

/** @import { LinePosition, Square, Values } from "protocol" */

/**
 * One position, and the move that led to it.
 * @typedef {object} MoveNode
 * @property {number} id
 * @property {number} number How many moves lead here.
 * @property {MoveNode} [parent] The start has none.
 * @property {Square} [square] The start has none.
 * @property {MoveNode[]} children The moves from here, of which the first goes on with this line.
 * @property {LinePosition} [position] It is missing until the server has sent it.
 * @property {string} [link] A link to a line that leads through here, relative to the server's root.
 * @property {Values} [values] The best that the computer has sent so far.
 */

/** @typedef {[id: number, parent: number, square: Square]} TriedMove */

/** The tree of moves. It knows no rules, so only moves that the server has accepted are added. */
export class Tree {
  /** @type {MoveNode} */
  root = { id: 0, number: 0, children: [] };
  /** The main line, by move number: the recorded game, or on a board without one, the first move of each choice. */
  main = [this.root];
  /** @type {Map<number, MoveNode>} The nodes that are not the game's, each after its parent. */
  #tried = new Map();
  #nextId;

  /**
   * Builds a game's line, and the variations that `tried` gave earlier.
   * @param {Square[]} moves
   * @param {TriedMove[]} [tried]
   */
  constructor(moves, tried = []) {
    this.gameLength = moves.length;
    this.#nextId = moves.length + 1;
    for (const [index, square] of moves.entries()) this.main.push(attach(this.main[index], square, index + 1));
    for (const [id, parentId, square] of tried) {
      const parent = this.find(parentId);
      if (parent) this.#tried.set(id, attach(parent, square, id));
      this.#nextId = Math.max(this.#nextId, id + 1);
    }
    this.#findMain();
  }

  /**
   * The moves that are not the game's, in a form that can be stored.
   * @returns {TriedMove[]}
   */
  get tried() {
    return [...this.#tried.values()].map(
      ({ id, parent, square }) => /** @type {TriedMove} */ ([id, parent?.id, square]),
    );
  }

  /**
   * The node with an ID, if it is still in the tree.
   * @param {number} id
   * @returns {MoveNode | undefined}
   */
  find(id) {
    return id <= this.gameLength ? this.main[id] : this.#tried.get(id);
  }

  /**
   * Whether a node is a position of the recorded game, or the start.
   * @param {MoveNode} node
   * @returns {boolean}
   */
  isRecorded(node) {
    return node.id <= this.gameLength;
  }

  /**
   * The node itself if it is on the main line, and otherwise the one at which its variation left that line.
   * @param {MoveNode} node
   * @returns {MoveNode}
   */
  branchPoint(node) {
    while (node.parent && this.main[node.number] !== node) node = node.parent;
    return node;
  }

  /**
   * The node so many moves on along a node's line, or back. The main line ends where the game does.
   * @param {MoveNode} node
   * @param {number} by
   * @returns {MoveNode}
   */
  walk(node, by) {
    if (this.main[node.number] === node) return this.main[Math.max(0, node.number + by)] ?? this.main.at(-1);
    for (; by < 0 && node.parent; by++) node = node.parent;
    for (; by > 0 && node.children.length > 0; by--) node = node.children[0];
    return node;
  }

  /**
   * Adds a move that is not yet among a node's children.
   * @param {MoveNode} parent
   * @param {Square} square
   * @returns {MoveNode}
   */
  add(parent, square) {
    const node = attach(parent, square, this.#nextId++);
    this.#tried.set(node.id, node);
    this.#findMain();
    return node;
  }

  /**
   * Deletes a move that is not the game's, with all that follow it.
   * @param {MoveNode} node
   */
  remove(node) {
    if (!node.parent || !this.#tried.delete(node.id)) return;
    node.parent.children.splice(node.parent.children.indexOf(node), 1);
    for (const { id, parent } of this.#tried.values()) {
      if (parent && !this.find(parent.id)) this.#tried.delete(id);
    }
    this.#findMain();
  }

  /** On a board without a recorded game, makes the first move of each choice the main line. */
  #findMain() {
    if (this.gameLength > 0) return;
    this.main = [];
    for (let node = this.root; node; node = node.children[0]) this.main.push(node);
  }
}

/**
 * The nodes from the start to a node, by move number.
 * @param {MoveNode} node
 * @returns {MoveNode[]}
 */
export function pathTo(node) {
  const path = [node];
  while (node.parent) path.push((node = node.parent));
  return path.reverse();
}

/**
 * The move on a square from a node, if it is in the tree.
 * @param {MoveNode} node
 * @param {Square} square
 * @returns {MoveNode | undefined}
 */
export function childAt(node, square) {
  return node.children.find((child) => isSameSquare(child.square, square));
}

/**
 * Whether two squares are both given, and the same.
 * @param {Square | null | undefined} a
 * @param {Square | null | undefined} b
 * @returns {boolean}
 */
export function isSameSquare(a, b) {
  return Boolean(a) && String(a) === String(b);
}

/**
 * Makes a node, as its parent's last child.
 * @param {MoveNode} parent
 * @param {Square} square
 * @param {number} id
 * @returns {MoveNode}
 */
function attach(parent, square, id) {
  const node = { id, number: parent.number + 1, parent, square, children: [] };
  parent.children.push(node);
  return node;
}
