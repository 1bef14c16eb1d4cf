/** @file Checks a screen with axe-core, and that it fits a width of 320 px. */
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Checks what a tab shows now: in the light on a desktop, and in the dark on the narrowest phone. */
export async function check({ page }, screen) {
  for (const [colorScheme, width, height] of [
    ["dark", 320, 640],
    ["light", 1280, 720],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height });
    const { violations } = await new AxeBuilder({ page })
      .options({ resultTypes: ["violations"] })
      .setLegacyMode()
      .analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(faults, `axe-core on ${screen}, ${colorScheme}`).toEqual([]);
    expect.soft(await page.evaluate(overflowing), `overflow on ${screen} at ${width} px`).toEqual([]);
  }
}

/** In the page: what scrolls sideways, of the page itself and its dialogs. */
function overflowing() {
  const boxes = [...document.querySelectorAll("html, dialog, dialog > *")];
  return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => `${box.tagName} ${box.scrollWidth}`);
}
