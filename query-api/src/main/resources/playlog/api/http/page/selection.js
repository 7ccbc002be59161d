// The plays that a listener's address selects, and the addresses near it.

import { userPath } from './api.js';
import { listenerAddress } from './links.js';
import { Period } from './period.js';
import { Zone } from './zone.js';

const FILTERS = ['title', 'track_id', 'album_title', 'performer'];

/** The fields of an address, or of a top list's entry, that the API can filter by. */
export const filtersOf = fields => Object.fromEntries(FILTERS.filter(name => fields[name]).map(name => [name, fields[name]]));

export class Selection {
  #tz;

  constructor(parameters) {
    this.id = parameters.id;
    this.path = userPath(this.id);
    /** Absent for the latest plays. */
    this.period = Period.from(parameters);
    this.zone = Zone.of(parameters.tz);
    this.filters = filtersOf(parameters);
    this.filtered = Object.keys(this.filters).length > 0;
    this.order = this.period && parameters.order;
    this.#tz = parameters.tz;
  }

  get playsQuery() {
    const range = this.period?.unit === 'all' ? {} : this.period?.range;
    return { ...range, ...this.filters, tz: this.zone.name, order: this.order };
  }

  summaryQuery(period) {
    return { ...period.range, ...this.filters, tz: this.zone.name };
  }

  /** The address that differs from this one in what is given. A null period means the latest plays. */
  address({ period = this.period, filters = this.filters, order = this.order, tz = this.#tz }) {
    return listenerAddress(this.id, { ...period?.address, ...filters, order: period && order, tz });
  }
}
