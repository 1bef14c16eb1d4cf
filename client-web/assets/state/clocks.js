/** @file A timed game's clocks and waits as they stand now, counted on from when the server last gave them. */

/** @import { Room } from "./room.js" */

/**
 * A seat's time. It runs on while the page is disconnected, as it does on the server.
 * @param {Room} room
 * @param {number} seat
 * @returns {{ ms: number, isRunning: boolean, isLow: boolean, holdMs: number } | undefined} Nothing without a clock.
 */
export function readClock({ state: { clock, days }, arrived }, seat) {
  if (!clock) return undefined;
  const isRunning = clock.running === seat;
  const used = isRunning ? performance.now() - arrived.state - clock.hold_ms : 0;
  const ms = Math.max(0, clock.left_ms[seat] - Math.max(0, used));
  const lowMs = days ? 3_600_000 : Math.min(Math.max(clock.initial_ms / 10, 10_000), 60_000);
  return { ms, isRunning, isLow: ms < lowMs, holdMs: Math.max(0, -used) };
}

/**
 * What a player whose opponent is away may do about it, and how long until they may.
 * @param {Room} room
 * @returns {{ action: "claim" | "start_clocks", ms: number } | undefined}
 */
export function readAbsence({ state, seats, presence, arrived, isConnected }) {
  const isPaused = state.clock?.paused;
  const wait = isPaused ? presence?.start_clocks_in_ms : presence?.claim_in_ms;
  if (state.result || state.days || !isConnected || seats.length !== 1 || typeof wait !== "number") return undefined;
  return { action: isPaused ? "start_clocks" : "claim", ms: wait - (performance.now() - arrived.presence) };
}
