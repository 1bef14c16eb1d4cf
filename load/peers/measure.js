/** @file Measures the servers: memory for idle connections, and then CPU and latency over rounds of games. */

/** @import { Plan } from "./plan.js" */
/** @import { Adapter, Move } from "./rooms.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { ServerProcess } from "./process.js";
import { seatRooms, seededGames } from "./rooms.js";

/** @typedef {ReturnType<Measurement["row"]>} Row One server's figures, under the names that `--json` prints. */

/**
 * What one round of games cost.
 * @typedef {object} Round
 * @property {number[]} latencies Each move's milliseconds.
 * @property {number} seconds
 * @property {number} serverCpu In microseconds.
 * @property {number} driverCpu In microseconds.
 */

/**
 * A row for each server that does not fail. They take turns at each round, so a slow spell of the machine is shared.
 * @param {Plan} plan
 * @returns {Promise<Row[]>}
 */
export async function measure(plan) {
  const measurements = new Set(plan.adapters.map((adapter) => new Measurement(adapter)));
  await inTurn(measurements, (each) => each.measureMemory(plan));
  await inTurn(measurements, (each) => each.start());
  const warmUp = seededGames(plan.warmUpRooms);
  const games = seededGames(plan.rooms);
  await inTurn(measurements, (each) => each.playRound(warmUp));
  for (let round = 0; round < plan.rounds; round++) {
    await inTurn(measurements, async (each) => each.rounds.push(await each.playRound(games)));
  }
  await inTurn(measurements, (each) => each.server.stop());
  return [...measurements].map((each) => each.row(plan));
}

/**
 * Runs a step for one server after another. A server whose step fails is reported, stopped and removed from the set.
 * @param {Set<Measurement>} measurements
 * @param {(measurement: Measurement) => Promise<unknown>} step
 */
async function inTurn(measurements, step) {
  for (const measurement of measurements) {
    try {
      await step(measurement);
    } catch (error) {
      console.error(`${measurement.adapter.name} failed: ${/** @type {Error} */ (error).message}`);
      measurements.delete(measurement);
      await measurement.abandon();
    }
  }
}

/** One server under test, and what has been measured of it so far. */
class Measurement {
  /** @type {Round[]} The timed rounds. */
  rounds = [];
  /** @type {ServerProcess | undefined} */
  #server;
  #fastestStartMs = Infinity;
  #baseKiB = 0;
  #kibPerConnection = 0;

  /**
   * Starts nothing yet.
   * @param {Adapter} adapter
   */
  constructor(adapter) {
    this.adapter = adapter;
  }

  /**
   * The process that was started last.
   * @returns {ServerProcess}
   */
  get server() {
    if (!this.#server) throw new Error("the server has not been started");
    return this.#server;
  }

  /** Starts a new process of the server, and waits until it listens. */
  async start() {
    this.#server = new ServerProcess(this.adapter);
    this.#fastestStartMs = Math.min(this.#fastestStartMs, await this.#server.listening());
  }

  /** Stops the server after a failure, if it was started at all. */
  async abandon() {
    await this.#server?.stop();
  }

  /**
   * Reads a new process's resident memory, and its growth from a few seated connections to many.
   * @param {Plan} plan
   */
  async measureMemory({ fewRooms, manyRooms }) {
    await this.start();
    this.#baseKiB = await this.server.residentKiB();
    const rooms = await this.#seat(Array(fewRooms).fill([]));
    const few = await this.server.residentKiB();
    rooms.push(...(await this.#seat(Array(manyRooms - fewRooms).fill([]))));
    const many = await this.server.residentKiB();
    await Promise.all(rooms.map((room) => room.unlessFailed(undefined)));
    for (const room of rooms) room.leave();
    this.#kibPerConnection = (many - few) / (2 * (manyRooms - fewRooms));
    await this.server.stop();
  }

  /**
   * Seats new rooms, and plays all their games at once. Only the play is timed.
   * @param {Move[][]} games
   * @returns {Promise<Round>}
   */
  async playRound(games) {
    const SETTLE_MS = 100;
    const rooms = await this.#seat(games);
    await sleep(SETTLE_MS);
    /** @type {number[]} */
    const latencies = [];
    const serverBefore = this.server.cpuMicroseconds();
    const driverBefore = process.cpuUsage();
    const began = performance.now();
    await this.server.bounded("playing", Promise.all(rooms.map((room) => room.play(latencies))));
    const seconds = (performance.now() - began) / 1000;
    const { user, system } = process.cpuUsage(driverBefore);
    // Work that the server puts off until after its last update still counts.
    await sleep(SETTLE_MS);
    const serverCpu = this.server.cpuMicroseconds() - serverBefore;
    for (const room of rooms) room.leave();
    return { latencies, seconds, serverCpu, driverCpu: user + system };
  }

  /**
   * The server's figures, over all its timed rounds.
   * @param {Plan} plan
   */
  row(plan) {
    const total = (/** @type {"seconds" | "serverCpu" | "driverCpu"} */ key) =>
      this.rounds.reduce((sum, round) => sum + round[key], 0);
    const latencies = Float64Array.from(this.rounds.flatMap((round) => round.latencies)).sort();
    const moves = latencies.length;
    return {
      server: this.adapter.name,
      rooms: plan.rooms,
      moves,
      cpu_us_per_move: total("serverCpu") / moves,
      cpu_us_per_move_by_round: this.rounds.map((round) => round.serverCpu / round.latencies.length),
      moves_per_s: moves / total("seconds"),
      p50_ms: latencies[Math.floor(moves * 0.5)],
      p99_ms: latencies[Math.floor(moves * 0.99)],
      driver_us_per_move: total("driverCpu") / moves,
      kib_per_connection: this.#kibPerConnection,
      base_mib: this.#baseKiB / 1024,
      start_ms: this.#fastestStartMs,
    };
  }

  /**
   * Seats a room for each game, within the server's time limit.
   * @param {Move[][]} games
   */
  #seat(games) {
    return this.server.bounded("seating", seatRooms(this.adapter, this.server.port, games));
  }
}
