// Keeps one part of a view current. Each part has its own, so that one that fails or hangs does not hold up the others.

import { setText } from './dom.js';

const RETRY_MS = 2000;

export class Poller {
  #visit;
  #read;
  #problem;
  #timer;
  #running;
  #again = false;

  /** `read` updates the part, and returns the milliseconds until it should again. A failure is written in `problem`. */
  constructor(visit, problem, read) {
    this.#visit = visit;
    this.#problem = problem;
    this.#read = read;
  }

  /** Reads now, or after the read in progress, and goes on until the visit ends. Never rejects. */
  poll() {
    clearTimeout(this.#timer);
    this.#again = true;
    this.#running ??= this.#run();
    return this.#running;
  }

  async #run() {
    while (this.#again && !this.#visit.signal.aborted) {
      this.#again = false;
      const pauseMs = await this.#attempt();
      if (pauseMs && !this.#again) {
        this.#timer = setTimeout(() => this.#pollWhenVisible(), pauseMs);
      }
    }
    this.#running = undefined;
  }

  async #attempt() {
    try {
      const pauseMs = await this.#read();
      setText(this.#problem, '');
      return pauseMs;
    } catch (error) {
      if (this.#visit.signal.aborted) {
        return null;
      }
      if (error.status === 422) {
        // Too much to sum up, which asking again would not change.
        setText(this.#problem, error.message);
        return null;
      }
      if (error.status < 500) {
        this.#visit.fail(error);
        return null;
      }
      setText(this.#problem, `${error.message} Trying again.`);
      return RETRY_MS;
    }
  }

  #pollWhenVisible() {
    if (document.hidden) {
      document.addEventListener('visibilitychange', () => this.poll(), { once: true, signal: this.#visit.signal });
    } else {
      this.poll();
    }
  }
}
