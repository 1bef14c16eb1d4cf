/** @file The small line drawings on buttons, and the buttons that have one over a label. */

import { el, svg } from "./dom.js";

/**
 * An icon in the colour of the text around it, which screen readers skip.
 * @param {string} name
 * @returns {SVGSVGElement}
 */
export function icon(name) {
  /** @type {Record<string, string>} */
  const paths = {
    hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    back: "M9 4 4 9l5 5M4 9h10a5 5 0 0 1 0 11h-3",
    end: "M12 4v16M8 20h8M5 6h14M2 14l3-8 3 8a3 3 0 0 1-6 0M16 14l3-8 3 8a3 3 0 0 1-6 0",
    flag: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
    cross: "M6 6l12 12M18 6 6 18",
    plus: "M12 5v14M5 12h14",
    graph: "M4 4v16h16M8 15l4-6 3 3 5-6",
    chat: "M4 5h16v11h-9l-4 4v-4H4z",
    first: "M6 6v12M17 6l-6 6 6 6",
    previous: "M15 6l-6 6 6 6",
    next: "M9 6l6 6-6 6",
    last: "M18 6v12M7 6l6 6-6 6",
    eye: "M2 12q10-14 20 0-10 14-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
    play: "M7 4v16l13-8z",
    copy: "M9 9h11v11H9zM5 15H4V4h11v1",
    pencil: "M4 20l1-5L16 4l4 4L9 19z",
    folder: "M3 19V5h7l2 3h9v11z",
    loud: "M3 9v6h4l5 4V5L7 9zM16 9q2 3 0 6M19 6q4 6 0 12",
    mute: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  };
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: paths[name] }));
}

/**
 * A small button with an icon over its label.
 * @param {string} iconName
 * @param {string} label
 * @param {() => void} click
 * @param {string} [style]
 * @returns {HTMLButtonElement}
 */
export function tool(iconName, label, click, style = "") {
  return el("button", { type: "button", class: `tool ${style}`, click }, icon(iconName), label);
}
