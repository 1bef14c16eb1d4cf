/** @file Lets the driver have a Node server collect its garbage, so that none is counted as a connection's memory. */

/** From now on, answers SIGUSR2 by collecting garbage, shrinking the heap, and printing `collected`. */
export function collectGarbageOnSignal() {
  process.on("SIGUSR2", async () => {
    const { Session } = await import("node:inspector/promises");
    // This session is inside the process, and opens no port.
    const session = new Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage");
    setImmediate(() => session.disconnect());
    console.log("collected");
  });
}
