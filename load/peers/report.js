/** @file Prints the figures as a table, and with `--json` also as one object a line. */

/** @import { Row } from "./measure.js" */
/** @import { Plan } from "./plan.js" */
import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";

/**
 * Says what is about to be measured, and warns if a database would not be on a disk.
 * @param {Plan} plan
 */
export function printHeading(plan) {
  const TMPFS_MAGIC = 0x01021994;
  if (plan.adapters.some((adapter) => adapter.usesDisk) && statfsSync(tmpdir()).type === TMPFS_MAGIC) {
    console.error("Warning: the database is on tmpfs, where a sync is free. Set TMPDIR to a folder on a disk.");
  }
  const work = `${plan.rounds} × ${plan.rooms} rooms × 64 moves`;
  printText(plan, `${work}; ${2 * plan.manyRooms} idle connections; Node ${process.version}`);
}

/**
 * Prints each server's figures.
 * @param {Plan} plan
 * @param {Row[]} rows
 */
export function printRows(plan, rows) {
  /** @type {[string, (row: Row) => string][]} */
  const COLUMNS = [
    ["CPU µs/move", (row) => row.cpu_us_per_move.toFixed(1)],
    ["moves/s", (row) => row.moves_per_s.toFixed(0)],
    ["p50 ms", (row) => row.p50_ms.toFixed(2)],
    ["p99 ms", (row) => row.p99_ms.toFixed(2)],
    ["KiB/idle conn", (row) => row.kib_per_connection.toFixed(1)],
    ["base MiB", (row) => row.base_mib.toFixed(1)],
    ["start ms", (row) => row.start_ms.toFixed(0)],
    ["driver µs/move", (row) => row.driver_us_per_move.toFixed(1)],
  ];
  printText(plan, "server".padEnd(12) + COLUMNS.map(([title]) => `   ${title}`).join(""));
  for (const row of rows) {
    const cells = COLUMNS.map(([title, cell]) => cell(row).padStart(title.length + 3));
    printText(plan, row.server.padEnd(12) + cells.join(""));
  }
  if (plan.isJson) for (const row of rows) console.log(JSON.stringify(row));
}

/**
 * Prints a line for people. It goes to standard error when standard output is kept for JSON.
 * @param {Plan} plan
 * @param {string} line
 */
function printText(plan, line) {
  if (plan.isJson) console.error(line);
  else console.log(line);
}
