// The bar chart of a period's plays. Each bar shows its count, and leads to its day, month or year.

import { element, styled } from './dom.js';
import { count, number } from './format.js';
import { Period } from './period.js';

const LABELS = { day: { day: 'numeric' }, month: { month: 'short' }, year: { year: 'numeric' } };

/** How many digits fit across a phone. A chart with more has its counts turned on end, and only some labels. */
const PHONE_DIGITS = 40;

export function chart(selection, period, summary) {
  const bars = period.partUnit ? periodBars(selection, period, summary) : hourBars(summary);
  const most = Math.max(1, ...bars.map(bar => bar.plays));
  const dense = bars.length * Math.max(number(most).length, 3) > PHONE_DIGITS;
  const node = element(dense ? 'div.chart dense' : 'div.chart', {
    role: 'toolbar',
    ariaLabel: `Plays per ${period.partUnit ?? 'hour'}`,
    onkeydown: moveFocus,
  }, bars.map(bar => styled(barNode(bar), '--share', bar.plays / most)));
  // The chart is one stop for Tab, and the arrow keys move within it.
  node.querySelector('a')?.setAttribute('tabindex', 0);
  return [node, element('p.caption', { ariaHidden: true }, node.ariaLabel)];
}

function hourBars({ hours }) {
  return hours.map((plays, hour) => ({ label: String(hour), name: `From ${hour}:00`, plays }));
}

function periodBars(selection, period, { days, months }) {
  const counts = period.unit === 'month'
    ? days.map(({ date, plays }) => [date, plays])
    : months.map(({ month, plays }) => [month, plays]);
  return partsOf(period, months).map(part => ({
    label: part.format(LABELS[part.unit]),
    name: part.name,
    plays: counts.reduce((sum, [key, plays]) => sum + (part.holds(key) ? plays : 0), 0),
    href: selection.address({ period: part }),
  }));
}

/** All time runs from the first year with plays to the last. */
function partsOf(period, months) {
  if (period.unit !== 'all') {
    return new Period(period.partUnit, period.firstDay).takeWhile(part => period.holds(part.key));
  }
  return months.length === 0 ? [] : new Period('year', months[0].month).takeWhile(year => year.key < months.at(-1).month);
}

function barNode({ label, name, plays, href }) {
  const title = `${name}: ${count(plays, 'play')}`;
  const parts = [element('span.count', {}, plays > 0 && number(plays)), element('span.fill'), element('span.label', {}, label)];
  return href && plays > 0
    ? element('a.bar', { href, title, ariaLabel: title, tabIndex: -1 }, parts)
    : element('span.bar', { title, role: 'img' }, parts);
}

function moveFocus(event) {
  const links = [...event.currentTarget.querySelectorAll('a')];
  const index = links.indexOf(event.target);
  const next = links[{ ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: links.length - 1 }[event.key]];
  if (next && !event.altKey && !event.metaKey) {
    event.preventDefault();
    links.forEach(bar => bar.setAttribute('tabindex', bar === next ? 0 : -1));
    next.focus();
  }
}
