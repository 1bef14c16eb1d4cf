/** @file A whole game in Firefox and in WebKitGTK, through a lost link, a server's crash and a reload. */
import { writeFileSync } from "node:fs";
import { expect, test } from "../harness/fixtures.js";
import { Browser } from "./browsers.js";
import { Player } from "./player.js";

for (const name of ["Firefox", "WebKit"]) {
  test.describe(name, () => {
    const inBrowser = test.extend({
      /** A player at this browser. A picture of the last screen is kept, to be looked at. */
      // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
      async player({}, use, info) {
        const browser = new Browser();
        try {
          await (name === "Firefox" ? browser.startFirefox() : browser.startWebKit());
          const player = new Player(browser.session);
          await use(player);
          writeFileSync(info.outputPath("last.png"), await browser.session.screenshot());
          await player.hasNoErrors();
        } finally {
          await browser.stop();
        }
      },
    });

    inBrowser("a guest plays to the end, and loses nothing when cut off", async ({ server, network, player: bo }) => {
      const enter = "\uE007";
      const ada = await server.host({ turns: 4, clock: { initial_ms: 600_000, increment_ms: 0 } });
      await bo.open(`${network.url}/r/${ada.room}`);
      await bo.type(/^Your name/, "Bo");
      await bo.click("button", /^Take the seat/);
      await ada.play("d4");
      await bo.sees("d4");
      await bo.choose("a1");
      await ada.until((state) => state.moves === 2);

      network.unplug();
      await bo.words.toContain("Reconnecting");
      await ada.play("f6");
      network.restore();
      await bo.sees("f6");
      await bo.choose("b1");
      await bo.words.toMatch(/even cluster of 2/);

      await server.kill();
      await bo.words.toContain("Reconnecting");
      await server.start();
      await ada.resume();
      await ada.play("h1");
      await bo.choose("c7");
      await bo.sees("c7");
      await bo.type(/^Message/, `Grüß dich${enter}`);
      await bo.words.toMatch(/Grüß dich/);

      await bo.reload();
      await bo.words.toMatch(/Grüß dich/);
      await ada.play("h3");
      await bo.choose("a3");
      await bo.shows("heading", /2 to 4|4 to 2/);
      expect(await server.state(ada.room)).toMatchObject({ status: "over", moves: 8 });
    });

    inBrowser("the home page starts a game against the computer", async ({ server, player }) => {
      await player.open(server.url);
      await player.click("button", /^Play the computer: Classic/);
      await player.choose("d3");
      await player.shows("gridcell", /^(c3|c5|e3), .*last move/);
    });
  });
}
