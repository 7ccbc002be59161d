// A listener: their plays in a period and its summary, kept current.

import { element, heading, setText, showTitle } from './dom.js';
import { link } from './links.js';
import { List } from './list.js';
import { PeriodControls, zonePicker } from './period-controls.js';
import { Period } from './period.js';
import { Poller } from './poller.js';
import { RecentShelf } from './recent-shelf.js';
import { playRow } from './rows.js';
import { Selection } from './selection.js';
import { Summary } from './summary.js';

/** A longer list takes more requests, and is read that much less often. */
const POLL_MS_PER_REQUEST = 2000;

/** How long the plays wait for the other parts, so that they do not move once shown. */
const LAYOUT_WAIT_MS = 1000;

export async function listener(parameters, parentVisit) {
  const selection = new Selection(parameters);
  const { period, zone } = selection;
  const visit = withUtcFallback(parentVisit, selection);
  const title = heading('Listener', 'Listener', selection.id);
  const plays = playList(visit, selection);
  const controls = new PeriodControls(selection);
  const summary = new Summary(visit, selection);
  const shelf = !period && !selection.filtered && new RecentShelf(visit, selection);
  let shown;
  let others;

  function refreshOthers() {
    const date = plays.items.length > 0 ? zone.dateOf(plays.items[0].timestamp) : zone.today();
    const summarized = period ?? new Period('month', date);
    controls.show(summarized, summarized.holds(date) ? date : summarized.firstDay);
    others = Promise.all([summary.show(summarized), shelf && shelf.refresh()]);
  }

  await new Poller(visit, plays.problem, async () => {
    const [user, requests] = await Promise.all([visit.api.find(selection.path), plays.refresh()]);
    setText(title.querySelector('h1'), user?.name ?? 'No profile');
    if (title.isConnected) {
      showTitle();
    }
    const items = JSON.stringify(plays.items);
    if (items !== shown) {
      shown = items;
      refreshOthers();
    }
    return requests * POLL_MS_PER_REQUEST;
  }).poll();
  if (!others && !visit.signal.aborted) {
    refreshOthers();
  }
  await Promise.race([others, new Promise(resolve => setTimeout(resolve, LAYOUT_WAIT_MS))]);

  return [
    element('div.masthead', {}, title, zonePicker(selection)),
    skipButton(plays.node),
    selection.filtered && filterNote(selection),
    element('section.card period', {}, controls.nodes, summary.overview),
    shelf && shelf.node,
    element('div.columns', {}, summary.topLists, plays.node),
  ];
}

/** A browser may know a zone that the API does not. */
function withUtcFallback(visit, selection) {
  const fail = error => (error.parameter === 'tz' ? location.replace(selection.address({ tz: 'UTC' })) : visit.fail(error));
  return { ...visit, fail };
}

function playList(visit, selection) {
  const { period, zone, order } = selection;
  const ascending = order === 'asc';
  const reverse = selection.address({ order: ascending ? null : 'asc' });
  const list = new List(visit, {
    title: period ? 'Plays' : 'Latest plays',
    controls: period && link(ascending ? 'Show newest first' : 'Show oldest first', reverse, { id: 'order' }),
    read: count => visit.api.list(`${selection.path}/plays`, 'plays', selection.playsQuery, count),
    toRow: play => playRow(play, zone),
    group: play => new Period('day', zone.dateOf(play.timestamp)).name,
    empty: () => (period?.endsBefore(zone.today())
      ? `No plays ${period.unit === 'day' ? 'on' : 'in'} ${period.name}.`
      : 'No plays yet. They appear here as they arrive.'),
  });
  Object.assign(list.node, { id: 'plays', tabIndex: -1 });
  return list;
}

/** A link to a fragment would change the address, and so the view. */
const skipButton = target => element('button.skip', { onclick: () => target.focus() }, 'Skip to the plays');

function filterNote(selection) {
  const { title, track_id: trackId, album_title: album, performer } = selection.filters;
  const parts = [title && `of “${title}”`, trackId && `of track ${trackId}`, album && `from “${album}”`, performer && `by ${performer}`];
  return element('p.filter', {},
    element('span', {}, `Only plays ${parts.filter(Boolean).join(' ')}`),
    link('Show all', selection.address({ filters: {} })));
}
