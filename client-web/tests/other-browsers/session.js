/** @file The few commands of the WebDriver protocol that the tests need. */

/** One browser, under its driver's control. */
export class Session {
  #url;

  /** Has the driver at an address start a browser. */
  static async open(driver, capabilities) {
    const session = new Session();
    session.#url = `${driver}/session`;
    const { sessionId } = await session.#send("POST", "", { capabilities: { alwaysMatch: capabilities } });
    session.#url += `/${sessionId}`;
    return session;
  }

  /** Loads a page. */
  async visit(url) {
    await this.#send("POST", "/url", { url });
  }

  /** Loads the page again. */
  async reload() {
    await this.#send("POST", "/refresh", {});
  }

  /** Calls a function in the page, and gives its result. An element comes back as a reference for other commands. */
  run(script, ...args) {
    return this.#send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** Clicks an element with the pointer. It fails if something else covers it. */
  async click(element) {
    await this.#send("POST", `/element/${Object.values(element)[0]}/click`, {});
  }

  /** Types into an element. */
  async type(element, text) {
    await this.#send("POST", `/element/${Object.values(element)[0]}/value`, { text });
  }

  /** The window's contents, as the bytes of a PNG file. */
  async screenshot() {
    return Buffer.from(await this.#send("GET", "/screenshot"), "base64");
  }

  /** Ends the browser. */
  async close() {
    await this.#send("DELETE", "");
  }

  /** Sends a command, and gives its value or throws its error. */
  async #send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.#url + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }
}
