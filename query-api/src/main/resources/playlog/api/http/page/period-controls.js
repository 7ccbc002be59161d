// The controls that choose a listener's period and zone. Those with an id keep the focus when the view changes.

import { element, updater } from './dom.js';
import { link } from './links.js';
import { Period } from './period.js';

const UNITS = { day: 'Day', month: 'Month', year: 'Year', all: 'All time' };

/** The API takes no earlier play. */
const EARLIEST = '2000-01-01';

export class PeriodControls {
  #showSteps;
  #showUnits;
  #date;

  constructor(selection) {
    const steps = element('nav.steps', { ariaLabel: 'Earlier and later' });
    const units = element('nav.units', { ariaLabel: 'Length of the period' });
    this.#date = element('input', {
      id: 'date', name: 'date', type: 'date', ariaLabel: 'Date', required: true, min: EARLIEST, max: '9999-12-30',
    });
    this.#showSteps = updater(steps, period => stepLinks(selection, period));
    this.#showUnits = updater(units, date => unitLinks(selection, date));
    const picker = form(this.#date, 'Go', date => selection.address({ period: new Period('day', date) }));
    this.nodes = element('div.controls', {}, steps, units, picker);
  }

  /** `date` lies within the period, and is where a shorter period would go. */
  show(period, date) {
    this.#showSteps(period);
    this.#showUnits(date);
    // This leaves alone a date that the reader has entered.
    this.#date.defaultValue = date;
  }
}

function stepLinks(selection, period) {
  const step = (id, text, word, by) =>
    link(text, selection.address({ period: period.plus(by) }), { id, ariaLabel: `${word} ${period.unit}` });
  return [
    element('h2', {}, period.name),
    period.unit !== 'all' && [
      period.firstDay > EARLIEST && step('previous', '‹', 'Previous', -1),
      step('next', '›', 'Next', 1),
    ],
  ];
}

function unitLinks(selection, date) {
  const choice = (id, text, period) => link(text, selection.address({ period }), {
    id, ariaCurrent: period?.unit === selection.period?.unit ? 'page' : null,
  });
  return [
    choice('latest', 'Latest', null),
    Object.entries(UNITS).map(([unit, text]) => choice(unit, text, new Period(unit, date))),
  ];
}

export function zonePicker(selection) {
  const current = selection.zone.name;
  const names = new Set([current, 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  const select = element('select', { name: 'tz', ariaLabel: 'Time zone' },
    [...names].map(name => element('option', {}, name)));
  return element('details.zone', {},
    element('summary', {}, `Times in ${current}`),
    form(select, 'Use', tz => selection.address({ tz })));
}

/** A field changes with each key pressed, so only submitting it goes anywhere. */
function form(field, action, addressOf) {
  const onsubmit = event => {
    event.preventDefault();
    location.hash = addressOf(field.value);
  };
  return element('form', { onsubmit }, field, element('button', { id: `submit-${field.name}` }, action));
}
