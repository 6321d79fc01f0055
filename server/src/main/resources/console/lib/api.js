/** Calls to the public API, which is all that the console uses. */
import { parse } from "./json.js";
import { KEY_REFUSED, session } from "./session.js";
import { withQuery } from "./urls.js";

/** @typedef {{body: any, version: string, headers: Headers}} Answer */
/** @typedef {{body?: unknown, text?: string, headers?: Record<string, string>}} Sent the body as a value or as JSON */
/** @typedef {{items: any[], cursor?: string, count?: number}} Page */

const PATIENCE_MILLIS = 60_000;

/** A refusal by the server, or the failure to reach it. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {string} detail
   */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
export const isProblem = (error, code) => error instanceof Problem && error.code === code;

/**
 * @param {string} method
 * @param {string} target
 * @param {Sent} sent
 * @param {{secret: string, actor: string} | null} caller
 */
export async function send(method, target, { body, text = JSON.stringify(body), headers } = {}, caller = session()) {
  const response = await fetch(target, {
    method,
    body: text,
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
    headers: {
      Authorization: `Bearer ${caller?.secret}`,
      Actor: asHeader(caller?.actor ?? ""),
      "Content-Type": "application/json",
      ...headers,
    },
  }).catch(() => {
    const doubt = method === "GET" ? "" : " If this was a change, it may or may not have been made.";
    throw new Problem("unreachable", `The server didn't answer. Check that it is running.${doubt}`);
  });
  if (response.status === 401 && session()) {
    dispatchEvent(new Event(KEY_REFUSED));
  }
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Problem(problem.code ?? "failed", problem.detail ?? `The server answered ${response.status}.`);
  }
  return response;
}

/**
 * @param {string} method
 * @param {string} target
 * @param {Sent} [sent]
 * @returns {Promise<Answer>}
 */
export async function call(method, target, sent) {
  const response = await send(method, target, sent);
  const text = await response.text();
  return { body: text ? parse(text) : null, version: response.headers.get("ETag") ?? "", headers: response.headers };
}

/** @type {(target: string) => Promise<any>} */
export const get = async (target) => (await call("GET", target)).body;

/** @type {(target: string, body: unknown) => Promise<any>} */
export const post = async (target, body) => (await call("POST", target, { body })).body;

/**
 * Like a GET, but null if nothing is there.
 *
 * @param {string} target
 */
export function find(target) {
  return call("GET", target).catch((error) => (isProblem(error, "not-found") ? null : Promise.reject(error)));
}

/**
 * Writes only if nothing is there yet.
 *
 * @param {string} target
 * @param {Sent} sent
 */
export function create(target, sent) {
  return call("PUT", target, { ...sent, headers: { "If-None-Match": "*" } }).catch((error) => {
    throw isProblem(error, "stale") ? new Problem("taken", "That exists already. Choose another, or edit it.") : error;
  });
}

/**
 * Reads several things in one call. Whatever can't be read is null.
 *
 * @param {string[]} targets
 * @returns {Promise<any[]>}
 */
export async function getEach(targets) {
  if (targets.length === 0) {
    return [];
  }
  /** @type {{responses: {status: number, body: any}[]}} */
  const { responses } = await post("/v1/batch", { requests: targets.map((path) => ({ method: "GET", path })) });
  const outage = responses.find(({ status }) => status >= 500 || status === 429);
  if (outage) {
    throw new Problem(outage.body.code, outage.body.detail);
  }
  return responses.map(({ status, body }) => (status === 200 ? body : null));
}

/**
 * A list's pages, by cursor.
 *
 * @param {string} path
 * @param {Parameters<typeof withQuery>[1]} parameters
 * @returns {(cursor?: string) => Promise<Page>}
 */
export function pagesOf(path, parameters = {}) {
  return (cursor) => get(withQuery(path, { limit: 50, ...parameters, cursor }));
}

/**
 * A header is bytes, so a name in any script goes as its UTF-8.
 *
 * @param {string} text
 */
function asHeader(text) {
  return String.fromCharCode(...new TextEncoder().encode(text));
}
