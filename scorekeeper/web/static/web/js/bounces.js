// A finger that bounces taps twice. The second tap must act neither on the same button, nor on
// whatever has taken its place.

const BOUNCE_MS = 350;
/**
 * By a key's `data-repeats`. A lost tap miscounts as surely as a doubled one, so only what is
 * quicker than a finger can count is dropped. "00" may be typed with two thumbs. The choices of a
 * refusal or a conflict appear where Save was, and give way to the next hand's keys.
 * @type {Record<string, number>}
 */
const REPEAT_MS = { count: 100, digit: 0, never: 1500 };
const FINGER_PX = 30;

/** @type {{at: number, x: number, y: number, pause: number} | null} */
let last = null;

addEventListener(
  "click",
  (tap) => {
    const target = tap.target instanceof Element && tap.target.closest("button, a, summary");
    // A keyboard's and a script's clicks have no count, and no place.
    if (!tap.detail || !(target || tap.target instanceof HTMLDialogElement)) return;
    const repeats = (target && target.getAttribute("data-repeats")) || "";
    const pause = REPEAT_MS[repeats] ?? BOUNCE_MS;
    if (
      last &&
      tap.timeStamp - last.at < Math.max(pause, last.pause) &&
      Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < FINGER_PX
    ) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
      // However long a finger goes on hammering at Save, it has not read the question.
      if (repeats === "never") last.at = tap.timeStamp;
    } else {
      last = { at: tap.timeStamp, x: tap.clientX, y: tap.clientY, pause };
    }
  },
  { capture: true },
);
