// A day, month or year of the calendar, or all time. The API is told the zone, so dates here need none.

import { Problem } from './api.js';

/** For each unit: how much of `2020-09-15` identifies it, how it is written, and the unit that it is made of. */
const UNITS = {
  day: { length: 10, format: { dateStyle: 'full' } },
  month: { length: 7, format: { month: 'long', year: 'numeric' }, part: 'day' },
  year: { length: 4, format: { year: 'numeric' }, part: 'month' },
  all: { length: 0, part: 'year' },
};

export class Period {
  /** The period that an address names, if any. */
  static from(parameters) {
    const unit = Object.keys(UNITS).find(name => parameters[name]);
    const period = unit && new Period(unit, parameters[unit]);
    if (unit && unit !== 'all' && !new Date(period.firstDay).toJSON()?.startsWith(period.firstDay)) {
      throw new Problem(`There is no ${unit} “${parameters[unit]}”.`);
    }
    return period;
  }

  /** The period of that unit which holds the date. */
  constructor(unit, date) {
    this.unit = unit;
    this.key = date.slice(0, UNITS[unit].length);
  }

  get firstDay() {
    return `${this.key}${'0000-01-01'.slice(this.key.length)}`;
  }

  get name() {
    return this.unit === 'all' ? 'All time' : this.format(UNITS[this.unit].format);
  }

  get partUnit() {
    return UNITS[this.unit].part;
  }

  /** Its parameters in the page's address. */
  get address() {
    return { [this.unit]: this.key || 'true' };
  }

  /** Its parameters in a summary's request. */
  get range() {
    return this.unit === 'day' ? { from: this.key, to: this.plus(1).key } : this.address;
  }

  format(options) {
    return new Date(this.firstDay).toLocaleDateString(undefined, { timeZone: 'UTC', ...options });
  }

  /** Whether a date or a month lies within it. */
  holds(date) {
    return date.startsWith(this.key);
  }

  endsBefore(date) {
    return this.key < date && !this.holds(date);
  }

  plus(steps) {
    const [year, month, day] = this.firstDay.split('-').map(Number);
    const by = unit => (unit === this.unit ? steps : 0);
    return new Period(this.unit, new Date(Date.UTC(year + by('year'), month - 1 + by('month'), day + by('day'))).toJSON());
  }

  /** This period and those that follow it, for as long as they pass the test. */
  takeWhile(test) {
    return test(this) ? [this, ...this.plus(1).takeWhile(test)] : [];
  }
}
