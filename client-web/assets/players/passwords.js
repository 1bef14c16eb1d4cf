/** @file The fields for a name and a password, marked so that password managers fill and save them. */

import { button, el, set, write } from "../views/dom.js";

/**
 * The field for a player's name.
 * @param {string} [known] The name of the player who is signed in. The field is then hidden, for a password manager alone.
 * @returns {{ element: HTMLElement, input: HTMLInputElement }}
 */
export function usernameField(known) {
  const input = el("input", {
    name: "username",
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
    required: true,
    value: known,
  });
  return { element: el("label", { class: "field", hidden: Boolean(known) }, "Name", input), input };
}

/**
 * A field for a password, with a button that shows it.
 * @param {string} label
 * @param {"current-password" | "new-password"} kind
 * @returns {{ element: HTMLElement, input: HTMLInputElement }}
 */
export function passwordField(label, kind) {
  const MIN_CHARS = 8;
  const input = el("input", {
    type: "password",
    name: kind,
    autocomplete: kind,
    autocapitalize: "none",
    spellcheck: "false",
    required: true,
    minlength: kind === "new-password" && MIN_CHARS,
  });
  const toggle = () => {
    const isShown = input.type === "password";
    set(input, { type: isShown ? "text" : "password" });
    write(reveal, isShown ? "Hide" : "Show");
  };
  const reveal = button("Show", toggle, { class: "quiet" });
  return { element: el("div", { class: "password" }, el("label", { class: "field" }, label, input), reveal), input };
}

/**
 * A warning for a form with a password, if this page came over plain http from another machine.
 * @returns {HTMLElement | false}
 */
export function plainHttpWarning() {
  const isLocal = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  const text =
    "This connection is not encrypted, so others on the network could read your password. Use one that you use nowhere else.";
  return location.protocol === "http:" && !isLocal && el("p", { class: "notice trouble", role: "note" }, text);
}
