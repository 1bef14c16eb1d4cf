/** @file Links to share: the invitation for an opponent, and the handoff link for the player's other device. */

/** @import { Api } from "../net/api.js" */
/** @import { Room } from "../state/room.js" */
import { dialog } from "../views/dialog.js";
import { button, el, set, svg, write } from "../views/dom.js";

/**
 * The card that is shown while a seat is free.
 * @param {Api} api
 * @param {Room} room
 * @returns {HTMLElement}
 */
export function invitation(api, room) {
  const link = room.link || api.link(room.id);
  const intro = room.state.public
    ? "Your room is in the lobby. Or send this link to somebody."
    : "Send this link. The game starts when they take the seat.";
  const terminal = el(
    "p",
    { class: "faint" },
    "Room ",
    el("b", {}, room.id),
    ". In a terminal: ",
    el("code", {}, `oddclusters join ${link}`),
  );
  return el(
    "section",
    { class: "card invitation" },
    el("h2", {}, "Invite your opponent"),
    el("p", {}, intro),
    sharing(api, link, "Invitation link"),
    terminal,
  );
}

/**
 * Opens the dialog with a link that moves the seat to another device.
 * The code is in the link's fragment, which a browser sends to no server.
 * @param {Api} api
 * @param {Room} room
 * @param {string} code
 */
export function handoff(api, room, code) {
  const advice = el("p", {}, "Open this on your other device within 5 minutes. It works once, for whoever has it.");
  dialog(
    "Move to another device",
    advice,
    sharing(api, `${room.link || api.link(room.id)}#${code}`, "Link to your seat"),
  );
}

/**
 * A link with its QR code, a Copy button, and a Share button if the browser can share.
 * @param {Api} api
 * @param {string} link
 * @param {string} label
 * @returns {HTMLElement}
 */
function sharing(api, link, label) {
  /** @type {HTMLInputElement} */
  const input = el("input", { readonly: true, value: link, "aria-label": label, focus: () => input.select() });
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  const status = el("p", { class: "faint", role: "status" }, isLocal && "Only this machine can open this link.");
  const copy = async () => {
    input.focus();
    // Over plain http there is no clipboard API, but the old command still copies the selection.
    const isCopied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? false);
    write(status, isCopied || document.execCommand("copy") ? "Copied." : "The link is selected. Copy it by hand.");
  };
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
function qr(api, link) {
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
