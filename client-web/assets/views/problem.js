/** @file The page for something that went wrong: what happened, and a way on. */

/** @import { App } from "../app.js" */
import { button, el } from "./dom.js";

/**
 * Explains a failure.
 * @param {App} app
 * @param {Error} error
 * @param {() => void} again Tries once more what failed.
 * @returns {Node}
 */
export function problem(app, error, again) {
  const ways = [
    el("a", { class: "button primary", href: app.api.base.href }, "Go to the home page"),
    button("Try again", again),
  ];
  const explanation = el("p", { role: "alert" }, error.message);
  return el(
    "section",
    { class: "card narrow" },
    el("h1", {}, "That did not work"),
    explanation,
    el("p", { class: "row" }, ...ways),
  );
}
