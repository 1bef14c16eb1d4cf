/** @file Starts the system's Firefox or WebKitGTK under its own driver, with a profile that lasts for one test. */
import { expect } from "@playwright/test";
import { freePort, installed, Program, tempFolder } from "../harness/programs.js";
import { Session } from "./session.js";

/** A browser, and the programs that it needs. Call `stop` even if it failed to start. */
export class Browser {
  /** The browser's `Session`, once it has started. */
  session;
  #folder = tempFolder();
  #programs = [];

  /** Starts Firefox with no window. It looks up no names, and so contacts nothing but the test's own addresses. */
  async startFirefox() {
    const ports = ["--port", "0", "--websocket-port", "0"];
    const driver = this.#run(installed("geckodriver"), [...ports, "--profile-root", this.#folder.path]);
    const [, address] = await driver.expect(/Listening on (\S+)\n/);
    const options = {
      binary: installed("firefox-esr", "firefox"),
      args: ["--headless", "--width=1280", "--height=900"],
      prefs: { "network.dns.disabled": true },
    };
    this.session = await Session.open(`http://${address}`, { "moz:firefoxOptions": options });
  }

  /** Starts WebKitGTK's own small browser, on a display that nobody sees. */
  async startWebKit() {
    const screen = this.#run(installed("Xvfb"), ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
    const [, display] = await screen.expect(/^(\d+)\n/m);
    const port = await freePort();
    this.#run(installed("WebKitWebDriver"), [`--port=${port}`], { DISPLAY: `:${display}` });
    // This driver prints nothing when it is ready.
    const driver = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${driver}/status`)).toPass({ timeout: 30_000 });
    this.session = await Session.open(driver, {});
  }

  /** Ends the browser and then its programs, and removes its files. */
  async stop() {
    try {
      await this.session?.close();
    } finally {
      for (const program of this.#programs.toReversed()) await program.stop();
      this.#folder.remove();
    }
  }

  /** Starts a program whose home is the temporary folder. */
  #run(path, args, env = {}) {
    this.#programs.push(new Program(path, args, { PATH: process.env.PATH, HOME: this.#folder.path, ...env }));
    return this.#programs.at(-1);
  }
}
