// Requests to the API.

import { token } from './token.js';

const SLOW_MS = 2000;
const TIMEOUT_MS = 10_000;

/** The API keeps reads of up to this many rows apart from larger ones, which have few permits. */
const PAGE_ROWS = 100;

/** A filtered page may be short or empty, so filling a list could otherwise read a whole history. */
const ROWS_PER_REQUEST_ALLOWED = 10;

const slowRequests = new Set();
let reportWaiting = () => {};

/** A failed request, with a message for the reader. It has no status if there was no answer. */
export class Problem extends Error {
  constructor(message, status, parameter) {
    super(message);
    Object.assign(this, { status, parameter });
  }

  /** Without a token, a 403 is about the host name. */
  get needsToken() {
    return this.status === 401 || (this.status === 403 && Boolean(token()));
  }
}

/** Tells the listener whether any request is overdue. */
export function onWaiting(listener) {
  reportWaiting = listener;
}

export const userPath = id => `users/${encodeURIComponent(id)}`;

/** Leaves out the parameters that have no value. */
export function withQuery(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

export class Api {
  #signal;

  constructor(signal) {
    this.#signal = signal;
  }

  async get(path, parameters, timeoutMs = TIMEOUT_MS) {
    const timeout = AbortSignal.timeout(timeoutMs);
    const slow = setTimeout(() => reportWaiting(slowRequests.add(timeout).size > 0), SLOW_MS);
    try {
      return await json(await fetch(withQuery(`v1/${path}`, parameters), {
        headers: token() ? { Authorization: `Bearer ${token()}` } : {},
        signal: AbortSignal.any([this.#signal, timeout]),
      }));
    } catch (error) {
      throw error instanceof Problem ? error : new Problem(
        timeout.aborted ? `The API did not answer within ${timeoutMs / 1000} s.` : 'The API does not answer.');
    } finally {
      clearTimeout(slow);
      if (slowRequests.delete(timeout)) {
        reportWaiting(slowRequests.size > 0);
      }
    }
  }

  /** Like `get`, but null for a 404. */
  find(path, parameters) {
    return this.get(path, parameters).catch(error => (error.status === 404 ? null : Promise.reject(error)));
  }

  /** Follows the cursors for the first `count` items of a list, which its pages hold under `field`. */
  async list(path, field, parameters, count) {
    const items = [];
    let cursor;
    let requests = 0;
    do {
      const limit = Math.min(count - items.length, PAGE_ROWS);
      const page = await this.get(path, { ...parameters, limit, cursor });
      items.push(...page[field]);
      cursor = page.next_cursor;
      requests++;
    } while (cursor && items.length < count && requests < count / ROWS_PER_REQUEST_ALLOWED);
    return { items, more: Boolean(cursor), requests };
  }
}

async function json(response) {
  if (response.ok) {
    return response.json();
  }
  const { detail, parameter } = await response.json().catch(() => ({}));
  throw new Problem(detail ?? `The API answered ${response.status}.`, response.status, parameter);
}
