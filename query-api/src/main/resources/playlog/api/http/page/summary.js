// A period's totals, chart and top lists.

import { chart } from './chart.js';
import { element, note, styled, updater } from './dom.js';
import { count, duration, number, plural } from './format.js';
import { albumLink, link, performerLink, trackName } from './links.js';
import { Poller } from './poller.js';
import { row, SHORT_PLAY_SECONDS } from './rows.js';
import { filtersOf } from './selection.js';

const TOP_ROWS = 5;

/**
 * A summary reads every play of its period, so a long one is read seldom and may take long. A change in the listed
 * plays refreshes it sooner.
 */
const POLL_MS = { day: 5000, month: 5000, year: 30_000, all: 120_000 };
const TIMEOUT_MS = { year: 30_000, all: 70_000 };

/** Where page.css puts the top lists above the plays. */
const narrow = matchMedia('(max-width: 50rem)');

export class Summary {
  #period;
  #poller;

  constructor(visit, selection) {
    const problem = note('', 'alert');
    const figures = element('div');
    const lists = element('div');
    this.overview = element('div.overview', {}, problem, figures);
    this.topLists = element('details.card top', {
      hidden: true,
      open: visit.state.topOpen ?? !narrow.matches,
      ontoggle: () => {
        visit.state.topOpen = this.topLists.open;
      },
    }, element('summary', {}, element('h2', {}, 'Most played')), lists);

    const showFigures = updater(figures, ([period, summary]) => [totals(summary), chart(selection, period, summary)]);
    const showLists = updater(lists, ([period, summary]) => topLists(selection, period, summary));
    this.#poller = new Poller(visit, problem, async () => {
      const period = this.#period;
      const query = { ...selection.summaryQuery(period), top: TOP_ROWS };
      const summary = await visit.api.get(`${selection.path}/summary`, query, TIMEOUT_MS[period.unit]);
      showFigures([period, summary]);
      showLists([period, summary]);
      this.topLists.hidden = summary.plays === 0;
      return POLL_MS[period.unit];
    });
  }

  show(period) {
    this.#period = period;
    return this.#poller.poll();
  }
}

function totals(summary) {
  const total = (n, noun, className = '') => element('li', { className }, element('b', {}, number(n)), ` ${plural(n, noun)}`);
  const ifAny = (n, ...rest) => n > 0 && total(n, ...rest);
  return element('ul.totals', {},
    total(summary.plays, 'play'),
    // A play need not say how long it was.
    ifAny(...duration(summary.listening_ms)),
    ['performer', 'album', 'track'].map(noun => ifAny(summary[`${noun}s`], noun, 'distinct')));
}

function topLists(selection, period, summary) {
  const list = (title, entries, toName, toDetail = () => null) => entries.length > 0 && [
    element('h3', {}, title),
    element('ol', {}, entries.map(entry => styled(
      row(null, toName(entry), [toDetail(entry)], playsLink(selection, period, entry)),
      '--share', entry.plays / entries[0].plays))),
  ];
  const performer = entry => performerLink(entry.performer);
  return [
    element('p.scope', {}, `${period.name}. `, shortPlays(summary.skips)),
    list('Performers', summary.top_performers, performer),
    list('Albums', summary.top_albums, album => albumLink(album.album_title, album.album_year), performer),
    list('Tracks', summary.top_tracks, trackName, performer),
  ];
}

const shortPlays = skips => skips > 0
  && `These lists leave out ${count(skips, 'play')} under ${SHORT_PLAY_SECONDS} s, marked “short”.`;

function playsLink(selection, period, entry) {
  const filters = { ...selection.filters, ...filtersOf(entry) };
  return link(count(entry.plays, 'play'), selection.address({ period, filters }));
}
