/** @file The command line: which servers to measure, and how much work to give them. */

/** @import { Adapter } from "./rooms.js" */
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { BoardgameIo } from "./adapters/boardgame.io.js";
import { Colyseus } from "./adapters/colyseus.js";
import { OddClusters } from "./adapters/oddclusters.js";
import { Relay } from "./adapters/relay.js";

/**
 * What one run does.
 * @typedef {object} Plan
 * @property {Adapter[]} adapters One for each server to measure.
 * @property {number} warmUpRooms The rooms in the round that is not timed.
 * @property {number} rooms The rooms in each timed round.
 * @property {number} rounds
 * @property {number} fewRooms The idle rooms at the first reading of memory.
 * @property {number} manyRooms The idle rooms at the second.
 * @property {boolean} isJson
 */

/**
 * The plan that the command line asks for. Exits with status 2 on wrong usage.
 * @returns {Plan}
 */
export function readPlan() {
  const USAGE = "Usage: run [--binary PATH-TO-oddclusters] [--quick] [--rooms N] [--json] [SERVER...]";
  try {
    return parse();
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n${USAGE}`);
    process.exit(2);
  }
}

/**
 * Parses the command line, and throws if it is wrong.
 * @returns {Plan}
 */
function parse() {
  const MAX_ROOMS = 2500;
  const FULL = { warmUpRooms: 500, rounds: 6, fewRooms: 100, manyRooms: 2000 };
  const QUICK = { warmUpRooms: 100, rounds: 1, fewRooms: 100, manyRooms: 1000 };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      binary: { type: "string" },
      relay: { type: "string" },
      rooms: { type: "string", default: "500" },
      quick: { type: "boolean" },
      json: { type: "boolean" },
    },
  });

  /** @type {Adapter[]} */
  const available = [new BoardgameIo(), new Colyseus()];
  if (values.relay) available.push(new Relay(resolve(values.relay)));
  if (values.binary) available.push(new OddClusters(resolve(values.binary)));
  const names = available.map((adapter) => adapter.name);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown) throw new Error(`Cannot run ${unknown}. Choose from ${names.join(", ")}; oddclusters needs --binary.`);

  const rooms = Number(values.rooms);
  if (!Number.isInteger(rooms) || rooms < 1 || rooms > MAX_ROOMS) throw new Error(`--rooms takes 1 to ${MAX_ROOMS}.`);
  const adapters = available.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
  return { ...(values.quick ? QUICK : FULL), adapters, rooms, isJson: Boolean(values.json) };
}
