/** @file The comparison's entry point. `run` starts it, once everything is installed and built. */

import { measure } from "./measure.js";
import { readPlan } from "./plan.js";
import { printHeading, printRows } from "./report.js";

/** Measures the servers that the command line names, and prints their figures. */
async function main() {
  // Leaving through `process.exit` runs the handlers that kill the servers.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
  const plan = readPlan();
  printHeading(plan);
  const rows = await measure(plan);
  printRows(plan, rows);
  if (rows.length < plan.adapters.length) process.exitCode = 1;
}

await main();
