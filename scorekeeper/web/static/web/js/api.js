// Calls to the server. Every failure is a Problem with words that a player can read.

import { forgetGame } from "./forgetting.js";
import { gettext } from "./words.js";

/** @import {Consequences, Entry, Finding, Game, GameEvent} from "./types.js" */
/** @typedef {{status: number, code: string, detail: string, findings?: Finding[], member?: (string | number)[], retry_after?: number, [member: string]: unknown}} ProblemBody */

const PATIENCE_MS = 12_000;
const TRIES = 3;

export class Problem extends Error {
  /** @param {ProblemBody} body */
  constructor(body) {
    super(body.detail);
    this.body = body;
    this.code = body.code;
    this.status = body.status;
    /** Whether the same request may yet succeed. It may also have been carried out already. */
    this.passing = [0, 408, 429].includes(body.status) || body.status >= 500;
  }
}

/** @param {number} [status] */
export const unreachable = (status = 0) =>
  new Problem({
    status,
    code: "unreachable",
    detail: gettext("The server cannot be reached. Check the connection and try again."),
  });

/**
 * For a `catch`: anything but a Problem is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function problemOf(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * One request to any path of this server. The answer is JSON if it says so, and otherwise text.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a file or a form.
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, headers = {}) {
  const isUpload = body instanceof FormData || body instanceof Blob;
  const patience = new AbortController();
  const outgoing = new Request(path, {
    method,
    body: isUpload ? body : JSON.stringify(body),
    headers: {
      "Accept-Language": document.documentElement.lang,
      "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
      ...(isUpload || body === undefined ? {} : { "Content-Type": "application/json" }),
      ...headers,
    },
    signal: patience.signal,
  });
  const timer = setTimeout(() => isUpload || patience.abort(), PATIENCE_MS);
  let response, answer;
  // Nothing but the exchange itself is in here, so that no other fault is blamed on the network.
  try {
    response = await fetch(outgoing);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = await (isJson ? response.json() : response.text());
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  if (answer?.deleted_game) await forgetGame(answer.deleted_game);
  throw answer?.code ? new Problem(answer) : unreachable(response.status);
}

/**
 * One request to the REST API. `path` is below /api/v1.
 * @type {typeof request}
 */
export async function api(method, path, body, headers) {
  const answer = await request(method, `/api/v1${path}`, body, headers);
  // A Wi-Fi log-in page also answers 200, and must not pass for a receipt.
  if (answer && typeof answer === "string") throw unreachable();
  return answer;
}

/** A random UUID. `crypto.randomUUID` is missing over plain HTTP, as on a home network. */
export function uuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** The idempotency key of each request that has not yet succeeded. @type {Map<string, string>} */
const keys = new Map();

/**
 * Like `api`, with the same Idempotency-Key each time that the same request is tried again.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export async function once(method, path, body) {
  const attempt = JSON.stringify([method, path, body]);
  const key = keys.get(attempt) ?? uuid();
  keys.set(attempt, key);
  const answer = await api(method, path, body, { "Idempotency-Key": key });
  keys.delete(attempt);
  return answer;
}

/**
 * Repeats a request that is safe to repeat, while the server is busy or its reply is lost.
 * @template T
 * @param {() => Promise<T>} attempt
 */
export async function persist(attempt) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await attempt();
    } catch (error) {
      if (!problemOf(error).passing || tries === TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 500 * tries));
    }
  }
}

/**
 * Gives entries their ids. Keep the result, and a retry is recorded only once.
 * @param {Entry[]} entries
 * @returns {GameEvent[]}
 */
export const identify = (entries) => entries.map((entry) => ({ ...entry, id: uuid() }));

/**
 * @param {string} gameId
 * @param {{events: GameEvent[], after?: string | null, acknowledge?: string[], dry_run?: boolean, with_sheet?: boolean, log_after?: string, waited?: number}} batch
 * @returns {Promise<Game & {consequences: Consequences}>} Only a dry run has `consequences`.
 */
export const append = (gameId, batch) => api("POST", `/games/${gameId}/events`, batch);
