/** @file Two players who take the same steps in different ways: one only taps, and the other only presses keys. */
import { expect } from "@playwright/test";

/** Opens a short phone's browser, and gives its tab with the steps as taps. */
export async function byTouch(device) {
  const tab = await device({ viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });
  return {
    tab,
    press: (name, role = "button") => tab.get(role, name).tap(),
    square: (name) => tab.cell(name).tap(),
    tick: (name) => tab.get("checkbox", name).tap(),
    // A phone's list of choices is no part of the page, so it cannot be tapped here.
    choose: (name, label) => tab.get("combobox", name).selectOption({ label }),
    type: async (field, text) => {
      await field.tap();
      await tab.page.keyboard.insertText(text);
    },
    returnToGame: () => tab.get("button", "Back to the game").tap(),
    toGraphsEnd: async () => {
      const graph = tab.page.locator(".plot");
      await graph.tap({ position: { x: (await graph.boundingBox()).width - 5, y: 20 } });
    },
  };
}

/** Opens a laptop's browser, and gives its tab with the same steps as keys. */
export async function byKeyboard(device) {
  const tab = await device();
  const keys = tab.page.keyboard;
  const pressOn = async (target, ...names) => {
    await tab.focusByTab(target);
    for (const name of names) await keys.press(name);
  };
  return {
    tab,
    press: (name, role = "button") => tab.reach(tab.get(role, name)),
    square: ([column, row]) => {
      const across = Array("abcdefgh".indexOf(column)).fill("ArrowRight");
      const down = Array(row - 1).fill("ArrowDown");
      return pressOn(tab.page.locator("[role=gridcell][tabindex='0']"), "Home", "PageUp", ...across, ...down, "Enter");
    },
    tick: (name) => pressOn(tab.get("checkbox", name), "Space"),
    choose: async (name, label) => {
      const list = tab.get("combobox", name);
      await pressOn(list, ...label);
      await expect(list.locator(":checked")).toHaveText(label);
    },
    type: async (field, text) => {
      await tab.focusByTab(field);
      await keys.insertText(text);
    },
    returnToGame: () => keys.press("Escape"),
    toGraphsEnd: () => pressOn(tab.get("slider", "Move shown"), "End"),
  };
}
