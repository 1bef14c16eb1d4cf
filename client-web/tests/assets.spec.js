/** @file The build drops the assets' comments line by line. Real parsers confirm that it drops nothing else. */
import { readFileSync, readdirSync } from "node:fs";
import { sep } from "node:path";
import ts from "typescript";
import { expect, test } from "./harness/fixtures.js";

/** A script as TypeScript's parser reads it, printed without comments. */
function parseScript(text) {
  const file = ts.createSourceFile("script.js", text, ts.ScriptTarget.Latest);
  return ts.createPrinter({ removeComments: true }).printFile(file);
}

/** In the page: a style sheet's rules as the browser reads them. */
function parseStyles(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) => rule.cssText);
}

test("every script and style sheet that is served means the same as its source", async ({ bo: { page } }) => {
  await page.goto("/");
  const main = await page.locator("script[src]").evaluate((script) => script.src);
  const folder = new URL("../assets/", import.meta.url);
  const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll(sep, "/"));
  const parsers = { ".js": parseScript, ".css": (text) => page.evaluate(parseStyles, text) };
  for (const [suffix, parse] of Object.entries(parsers)) {
    const files = paths.filter((path) => path.endsWith(suffix));
    expect(files).not.toEqual([]);
    for (const path of files) {
      const served = await (await page.request.get(new URL(path, main).href)).text();
      expect(served, path).not.toMatch(/^\s*\/\*/m);
      expect(await parse(served), path).toEqual(await parse(readFileSync(new URL(path, folder), "utf8")));
    }
  }
});
