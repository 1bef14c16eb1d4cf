/** @file A link to pass on: as text to copy, and as a QR code. */

/** @import { Api } from "../net/api.js" */
import { copyField } from "./clipboard.js";
import { button, el, set, svg, write } from "./dom.js";

/**
 * A link with its QR code, a Copy button, and a Share button if the browser can share.
 * @param {Api} api
 * @param {string} link
 * @param {string} label
 * @returns {HTMLElement}
 */
export function sharing(api, link, label) {
  /** @type {HTMLInputElement} */
  const input = el("input", { readonly: true, value: link, "aria-label": label, focus: () => input.select() });
  const status = el("p", { class: "faint", role: "status" }, isLocal(link) && "Only this machine can open this link.");
  const copy = async () => write(status, await copyField(input));
  const share = "share" in navigator && button("Share", () => navigator.share({ url: link }).catch(() => undefined));
  const buttons = el("p", { class: "row" }, button("Copy", copy, { class: "primary" }), share);
  return el("div", { class: "sharing" }, qr(api, link), el("div", {}, input, buttons, status));
}

/**
 * A link's QR code, which appears once the server has made it.
 * @param {Api} api
 * @param {string} link
 * @returns {SVGElement}
 */
export function qr(api, link) {
  const MARGIN = 3;
  const image = svg("svg", { class: "qr", role: "img", "aria-label": "QR code of the link" });
  const draw = (/** @type {string[]} */ rows) => {
    const modules = rows.flatMap((row, y) => [...row].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")));
    const side = rows.length + 2 * MARGIN;
    set(image, { viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}` });
    image.append(svg("path", { d: modules.join("") }));
  };
  api.qr(link).then(draw, () => image.remove());
  return image;
}

/**
 * Whether a link names the machine that opens it, and so leads nowhere from any other.
 * @param {string} link
 * @returns {boolean}
 */
export function isLocal(link) {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(link).hostname);
}
