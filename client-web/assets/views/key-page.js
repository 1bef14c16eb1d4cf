/** @file The page that asks for a club's key, without which its server starts no game. */

/** @import { App } from "../app.js" */
import { el } from "./dom.js";
import { form } from "./fields.js";

/**
 * Asks for the key, and remembers it.
 * @param {App} app
 * @param {Error} refusal
 * @param {() => void} again Repeats the request.
 * @returns {Node}
 */
export function keyPage(app, refusal, again) {
  const input = el("input", { type: "password", required: true, autocomplete: "off" });
  const submit = () => {
    app.store.set("key", input.value);
    again();
  };
  const buttons = [
    el("button", { class: "primary" }, "Start the game"),
    el("a", { class: "button", href: app.api.base.href }, "Go to the home page"),
  ];
  return el(
    "section",
    { class: "card narrow" },
    el("h1", {}, "This server has a key"),
    el("p", { role: "alert" }, refusal.message),
    form(submit, el("label", { class: "field" }, "Key", input), el("p", { class: "row" }, ...buttons)),
  );
}
