// Follows a game's stream while the page is in sight. Six open streams would starve a browser.

/** @import {Head} from "./types.js" */

// Wi-Fi can drop a stream without a word, so one that has been quiet this long is opened afresh.
const QUIET_MS = 60_000;

/**
 * How long to wait after so many failures in a row. The jitter spreads out a room of phones.
 * @param {number} failures
 */
export const backOff = (failures) =>
  Math.min(500 * 2 ** failures, 15_000) * (0.75 + Math.random() / 2);

/**
 * Calls `act` whenever the phone may have missed something: on waking, and on reconnecting.
 * @param {() => unknown} act
 */
export function onWake(act) {
  const wake = () => document.hidden || act();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
}

/**
 * @param {string} gameId
 * @param {(head: Head) => unknown} onHead Called on each connection, and after each change.
 * @param {() => unknown} [onBreak]
 */
export function follow(gameId, onHead, onBreak) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;
  let failures = 0;

  function close() {
    clearTimeout(timer);
    stream?.close();
  }

  function open() {
    close();
    if (document.hidden) return;
    stream = new EventSource(`/api/v1/games/${gameId}/stream`);
    stream.onmessage = (message) => {
      failures = 0;
      clearTimeout(timer);
      timer = setTimeout(open, QUIET_MS);
      onHead(JSON.parse(message.data).head);
    };
    // A browser gives up for good after an HTTP error, so all reconnecting is done here.
    stream.onerror = () => {
      close();
      timer = setTimeout(open, backOff(failures++));
      onBreak?.();
    };
  }

  document.addEventListener("visibilitychange", () => document.hidden && close());
  addEventListener("pagehide", close);
  // Only a hint: a server on this very machine still answers, so try it and see.
  addEventListener("offline", open);
  onWake(open);
  open();
}
