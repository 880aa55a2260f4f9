// A finger that bounces taps twice. The second tap must act neither on the same button, nor on
// whatever has taken its place. Only a key marked `data-repeats`, such as a digit, takes both.

const BOUNCE_MS = 350;
const FINGER_PX = 30;

/** @type {{at: number, x: number, y: number, repeats: boolean} | null} */
let last = null;

addEventListener(
  "click",
  (tap) => {
    const target = tap.target instanceof Element && tap.target.closest("button, a, summary");
    // A keyboard's and a script's clicks have no count, and no place.
    if (!tap.detail || !(target || tap.target instanceof HTMLDialogElement)) return;
    const repeats = Boolean(target && target.hasAttribute("data-repeats"));
    if (
      last &&
      tap.timeStamp - last.at < BOUNCE_MS &&
      Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < FINGER_PX &&
      !(repeats && last.repeats)
    ) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else {
      last = { at: tap.timeStamp, x: tap.clientX, y: tap.clientY, repeats };
    }
  },
  { capture: true },
);
