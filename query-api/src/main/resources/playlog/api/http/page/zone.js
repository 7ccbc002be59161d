// The one time zone in which a listener's headings, bars and rows are shown.

export class Zone {
  #date;
  #time;

  /** The zone of that IANA name, or the browser's own if there is none. */
  static of(name) {
    try {
      return new Zone(name);
    } catch {
      return new Zone();
    }
  }

  constructor(timeZone) {
    this.#date = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
    this.#time = new Intl.DateTimeFormat(undefined, { timeZone, timeStyle: 'short' });
    this.name = this.#date.resolvedOptions().timeZone ?? 'UTC';
  }

  /** The date of a timestamp, as in `2020-09-15`. */
  dateOf(timestamp) {
    const parts = this.#date.formatToParts(new Date(timestamp));
    return ['year', 'month', 'day'].map(type => parts.find(part => part.type === type).value).join('-');
  }

  timeOf(timestamp) {
    return this.#time.format(new Date(timestamp));
  }

  today() {
    return this.dateOf(Date.now());
  }
}
