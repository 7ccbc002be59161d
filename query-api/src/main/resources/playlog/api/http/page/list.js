// A card with the first rows of a list, and a button for more.

import { card, element, note, setText } from './dom.js';

export class List {
  #rows = element('ol');
  #empty = note();
  #more = element('button', { onclick: () => this.#showMore() }, 'Show more');
  #nodes = new Map();
  #visit;
  #options;
  problem = note('', 'alert');
  items = [];

  static async open(visit, options) {
    const list = new List(visit, options);
    await list.refresh();
    return list;
  }

  /**
   * `read(count)` gives the first items as `Api.list` does, and `empty()` the text for having none. `group(item)`, if
   * given, is the subheading that an item goes under.
   */
  constructor(visit, { title, controls, step = 50, ...options }) {
    this.#visit = visit;
    this.#options = { title, step, ...options };
    this.#more.hidden = true;
    this.node = card(title, controls, this.problem, this.#empty, this.#rows, this.#more);
  }

  /** Reads every row again, since any may have been added or removed. Returns how many requests that took. */
  async refresh() {
    const count = this.#count;
    const { items, more, requests } = await this.#options.read(count);
    // "Show more" may have asked for a longer list meanwhile.
    if (count === this.#count) {
      this.#show(items, more);
    }
    return requests;
  }

  /** How many rows the reader has asked for. It is in the visit's state, so that Back shows as many again. */
  get #count() {
    return this.#visit.state[this.#options.title] ?? this.#options.step;
  }

  async #showMore() {
    const shown = this.items.length;
    this.#visit.state[this.#options.title] = this.#count + this.#options.step;
    try {
      await this.refresh();
      const rows = [...this.#rows.querySelectorAll('.row')];
      (rows[shown] ?? rows.at(-1))?.querySelector('a')?.focus({ preventScroll: true });
    } catch (error) {
      if (error.needsToken) {
        this.#visit.fail(error);
      } else {
        setText(this.problem, error.message);
        this.problem.scrollIntoView({ block: 'nearest' });
      }
    }
  }

  #show(items, more) {
    const { toRow, group, empty } = this.#options;
    const before = this.#nodes;
    this.#nodes = new Map();
    const keep = (key, create) => this.#nodes.set(key, this.#nodes.get(key) ?? before.get(key) ?? create());
    for (const item of items) {
      const subheading = group?.(item);
      if (subheading) {
        keep(subheading, () => element('li.group', {}, element('h3', {}, subheading)));
      }
      keep(JSON.stringify(item), () => toRow(item));
    }
    before.forEach((node, key) => this.#nodes.has(key) || node.remove());
    this.#insertNewNodes();
    this.items = items;
    this.#more.hidden = !more;
    setText(this.#empty, items.length > 0 ? '' : more ? 'Nothing matches in the part read so far.' : empty?.() ?? '');
    setText(this.problem, '');
  }

  /** Rows that stay are not touched, which keeps the focus and the reader's place. */
  #insertNewNodes() {
    let next = this.#rows.firstChild;
    for (const node of this.#nodes.values()) {
      if (node === next) {
        next = node.nextSibling;
      } else {
        // Rows added at the end were there all along.
        node.classList.toggle('fresh', next !== null);
        this.#rows.insertBefore(node, next);
      }
    }
  }
}
