/** @file Keeps the second half of a double click or tap from acting on whatever the first half has put under it. */

/**
 * Swallows the second half of every double click or tap in the page.
 *
 * Text fields take it, and so does anything marked `data-repeats`. A finger that goes on to another square of the same
 * board is not repeating itself, however near that square is.
 */
export function ignoreSecondClicks() {
  const DOUBLE_TAP_MS = 400;
  const FINGER_PX = 30;
  /** @type {MouseEvent | undefined} */
  let last;
  let isTouch = false;
  const gridOf = (/** @type {MouseEvent} */ event) => /** @type {Element} */ (event.target).closest("[role=grid]");
  const isSecondTap = (/** @type {MouseEvent} */ event) =>
    last &&
    event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < FINGER_PX &&
    !(gridOf(event) && gridOf(event) === gridOf(last) && event.target !== last.target);
  // Safari counts every tap as the first.
  const isSecond = (/** @type {MouseEvent} */ event) => (isTouch ? isSecondTap(event) : event.detail > 1);
  const check = (/** @type {MouseEvent} */ event) => {
    // A key's click, or a script's, has no count.
    if (event.detail === 0) return;
    const target = /** @type {Element} */ (event.target);
    const isWanted = target.closest("input") || (target === last?.target && target.closest("[data-repeats]"));
    const isIgnored = isSecond(event) && !isWanted;
    last = event;
    if (!isIgnored) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  addEventListener("click", check, true);
  // A list of choices opens when it is pressed, before any click.
  addEventListener("mousedown", (event) => {
    if (event.target instanceof HTMLSelectElement && isSecond(event)) event.preventDefault();
  });
}
