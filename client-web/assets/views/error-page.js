/** @file The page for something that went wrong: what happened, and what to do next. */

/** @import { App } from "../app.js" */
import { button, el } from "./dom.js";

/**
 * Builds the page that explains a failure, with buttons to go home or try again.
 * @param {App} app
 * @param {Error} error
 * @param {() => void} again Tries once more what failed.
 * @returns {Node}
 */
export function errorPage(app, error, again) {
  const buttons = [
    el("a", { class: "button primary", href: app.api.base.href }, "Go to the home page"),
    button("Try again", again),
  ];
  const explanation = el("p", { role: "alert" }, error.message);
  return el(
    "section",
    { class: "card narrow" },
    el("h1", {}, "That did not work"),
    explanation,
    el("p", { class: "row" }, ...buttons),
  );
}
