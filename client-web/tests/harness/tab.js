/** @file One tab, used as a person uses it: by the roles and names of what it shows. */
import { expect } from "@playwright/test";

/** A page, with the steps that many tests take. */
export class Tab {
  /** Takes a Playwright page. */
  constructor(page) {
    this.page = page;
  }

  /** The ID of the room in the address bar. */
  get room() {
    return /\/r\/([\w-]+)/.exec(this.page.url())[1];
  }

  /** Another tab of the same browser, at an address. */
  async newTab(address) {
    const tab = new Tab(await this.page.context().newPage());
    await tab.page.goto(address);
    return tab;
  }

  /** The element with a role, and a whole name or a pattern for one. */
  get(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  /** A square of the board. */
  cell(square) {
    return this.get("gridcell", new RegExp(`^${square}, `));
  }

  /** Clicks buttons, one after the other. */
  async press(...names) {
    for (const name of names) await this.get("button", name).click();
  }

  /** Answers the question in the open dialog. */
  async confirm(name) {
    await this.get("dialog").getByRole("button", { name, exact: true }).click();
  }

  /** Opens an invitation, and takes the seat. */
  async join(link, name = "Bo") {
    await this.page.goto(link);
    await this.get("textbox", "Your name").fill(name);
    await this.press("Take the seat");
    await this.shows("grid");
  }

  /** Signs in from the present page's header, as a player whom `Server.signUp` made. */
  async signIn(name, { isShared = false } = {}) {
    await this.get("banner").getByRole("link", { name: "Sign in" }).click();
    await this.get("textbox", "Name").fill(name);
    await this.get("textbox", "Password").fill(`${name} has a password`);
    await this.get("checkbox", /shared computer/).setChecked(isShared);
    await this.press("Sign in");
    await this.get("banner").getByRole("link", { name }).waitFor();
  }

  /** Makes a room of Odd Clusters from the home page, and gives its link. */
  async invite(home, name = "Ada") {
    await this.page.goto(home);
    await this.get("textbox", "Your name").fill(name);
    await this.press("Invite a friend: Odd Clusters", "Start the game");
    return this.get("textbox", "Invitation link").inputValue();
  }

  /** Opens a file from the home page. */
  async upload(name, contents) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Open a saved game");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  }

  /** Opens a saved game from the home page, and goes on with it in a new room. */
  async continueGame(record) {
    await this.page.goto("/");
    await this.upload("game.pgn", record);
    await this.press("Continue this game");
    await this.page.waitForURL(/\/r\//);
  }

  /** Presses Tab until an element has the focus. */
  async focusByTab(target) {
    await target.waitFor();
    for (let stops = 0; !(await target.evaluate((element) => element.matches(":focus"))); stops++) {
      expect(stops, "presses of Tab").toBeLessThan(40);
      await this.page.keyboard.press("Tab");
    }
  }

  /** Presses Tab until an element has the focus, and then Enter. */
  async reach(target) {
    await this.focusByTab(target);
    await this.page.keyboard.press("Enter");
  }

  /** Waits until a square may be played, and gives it. */
  async legal(square) {
    await this.shows("gridcell", new RegExp(`^${square}, empty.*legal`));
    return this.cell(square);
  }

  /** Plays a square, and waits until it is the last move or, since the computer may reply at once, holds a piece. */
  async play(square) {
    await (await this.legal(square)).click();
    await this.shows("gridcell", new RegExp(`^${square}, ((?!empty)|.*last move)`));
  }

  /** Waits until a square is shown as the last move. */
  async sees(square) {
    await this.shows("gridcell", new RegExp(`^${square}, .*last move`));
  }

  /** Waits for an element. */
  async shows(role, name) {
    await this.get(role, name).waitFor();
  }

  /** Waits for words in the page. */
  async says(words) {
    await expect(this.get("main")).toContainText(words, { useInnerText: true });
  }

  /** Waits until words are no longer in the page. */
  async omits(words) {
    await expect(this.get("main")).not.toContainText(words, { useInnerText: true });
  }

  /**
   * Passes each message of the page's later sockets through a function, which returns it, changed or not, or drops it
   * by returning nothing. Its second argument is `up` for a message to the server, and `down` for one from it.
   */
  async filterMessages(filter) {
    await this.page.routeWebSocket(/\/api\/v1\/ws$/, (page) => {
      const server = page.connectToServer();
      const forward = (target, direction) => (text) => {
        const message = filter(JSON.parse(text), direction);
        if (message) target.send(JSON.stringify(message));
      };
      page.onMessage(forward(server, "up"));
      server.onMessage(forward(page, "down"));
    });
  }

  /** Turns the sound on, and records the sounds of each later page for `heard`. */
  async listen() {
    await this.page.addInitScript(() => {
      localStorage.setItem("oddclusters:/:sound", "true");
      window.pitches = [];
      window.OscillatorNode = class extends OscillatorNode {
        /** Notes the pitch. */
        constructor(audio, options) {
          super(audio, options);
          window.pitches.push(options.frequency);
        }
      };
    });
  }

  /** The names of the sounds since the last call, each known by its last note. */
  async heard() {
    const names = { 330: "move", 294: "clear", 880: "notice", 988: "lowTime", 784: "end" };
    const pitches = await this.page.evaluate(() => window.pitches.splice(0));
    return [...new Set(pitches.flatMap((pitch) => names[pitch] ?? []))];
  }

  /** Starts a game for two at this device. */
  async startLocalGame() {
    await this.page.goto("/");
    await this.press("New game…");
    await this.get("combobox", "Opponent").selectOption("local");
    await this.press("Start the game");
    await this.shows("grid");
  }

  /** Sends a line of chat. */
  async say(line) {
    await this.get("textbox", "Message").fill(line);
    await this.page.keyboard.press("Enter");
  }
}
