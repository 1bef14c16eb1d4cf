/** @file A person at a browser that WebDriver controls, who finds things by their roles and names. */
import { expect } from "@playwright/test";

/** One page, with the steps of a game. Each step waits until it is possible. */
export class Player {
  #session;

  /** Takes a WebDriver `Session`. */
  constructor(session) {
    this.#session = session;
  }

  /** Opens an address, and from then on notes the page's errors. */
  async open(url) {
    await this.#session.visit(url);
    await this.#session.run(noteErrors);
  }

  /** Loads the page again, unless it has had an error. */
  async reload() {
    await this.hasNoErrors();
    await this.#session.reload();
    await this.#session.run(noteErrors);
  }

  /** Asserts that nothing has been thrown or blocked since the page was loaded. */
  async hasNoErrors() {
    expect(await this.#session.run(() => window.notedErrors), "errors in the page").toEqual([]);
  }

  /** Waits for an element whose name matches a pattern. */
  async shows(role, name) {
    await this.#use(role, name, () => {});
  }

  /** Clicks an element. */
  async click(role, name) {
    await this.#use(role, name, (element) => this.#session.click(element));
  }

  /** Types into a text box. */
  async type(name, text) {
    await this.#use("textbox", name, (element) => this.#session.type(element, text));
  }

  /** Clicks a square once it may be played. */
  async choose(square) {
    await this.click("gridcell", new RegExp(`^${square}, empty.*legal`));
  }

  /** Waits until a square is shown as the last move. */
  async sees(square) {
    await this.shows("gridcell", new RegExp(`^${square}, .*last move`));
  }

  /** An assertion about the page's words, which is tried until it holds. */
  get words() {
    return expect.poll(() => this.#session.run(() => document.body.innerText));
  }

  /** Finds an element and acts on it, and starts again if it is missing, covered or replaced meanwhile. */
  async #use(role, name, act) {
    await expect(async () => {
      const element = await this.#session.run(find, role, name.source);
      expect(element, `a ${role} called ${name}`).not.toBeNull();
      await act(element);
    }).toPass({ intervals: [100], timeout: 30_000 });
  }
}

/** Runs in the page: collects uncaught errors, and whatever the Content-Security-Policy blocks. */
function noteErrors() {
  window.notedErrors = [];
  addEventListener("error", (event) => window.notedErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.notedErrors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => window.notedErrors.push(event.violatedDirective));
}

/** Runs in the page: the first visible, enabled element with a role and a name that matches, or null. */
function find(role, pattern) {
  const native = { button: "button", heading: "h1, h2, h3", textbox: "input" }[role];
  const candidates = document.querySelectorAll(native ? `${native}, [role=${role}]` : `[role=${role}]`);
  const name = (element) => element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent.trim();
  const isUsable = (element) => element.checkVisibility() && !element.disabled;
  return [...candidates].find((element) => isUsable(element) && new RegExp(pattern).test(name(element))) ?? null;
}
