// The page is a function of its address: `show` picks the view for the hash, and the view asks the API.

const POLL_MS = 2000;
const TOP_ROWS = 5;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const main = document.querySelector('main');

/** Ends the requests and the polling of the view on screen. */
let visit = new AbortController();

// The API

class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

function withQuery(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

async function get(path, parameters) {
  const token = sessionStorage.getItem('token');
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(withQuery(`v1/${path}`, parameters), { headers, signal: visit.signal });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Problem(response.status, problem.detail ?? `The API answered ${response.status}.`);
  }
  return response.json();
}

/** Like `get`, but null for a 404. */
function find(path, parameters) {
  return get(path, parameters).catch(error => (error.status === 404 ? null : Promise.reject(error)));
}

const userPath = id => `users/${encodeURIComponent(id)}`;
const needsToken = error => error.status === 401 || error.status === 403;
const explain = error => (error instanceof Problem ? error.message : 'The API does not answer.');

// Words and numbers

const count = (n, noun) => `${n.toLocaleString()} ${noun}${n === 1 ? '' : 's'}`;
const trackLength = seconds => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
const utcDate = (date, options) => date.toLocaleDateString(undefined, { timeZone: 'UTC', ...options });
const monthName = month => utcDate(dayOf(month, 1), { month: 'long', year: 'numeric' });

/** A day of the month `2020-09`, or of one some months later. Day 0 is the last of the month before. */
function dayOf(month, day, monthsLater = 0) {
  const [year, number] = month.split('-').map(Number);
  return new Date(Date.UTC(year, number - 1 + monthsLater, day));
}

function playTime(timestamp) {
  const time = new Date(timestamp);
  const today = new Date();
  const day = time.toDateString() !== today.toDateString() && { day: 'numeric', month: 'short' };
  const year = time.getFullYear() !== today.getFullYear() && { year: 'numeric' };
  return [
    day && [time.toLocaleDateString(undefined, { ...day, ...year }), element('br')],
    time.toLocaleTimeString(undefined, { timeStyle: 'short' }),
  ];
}

// Building blocks

/** Builds `tag.class`. Strings become text nodes, so a title is never read as markup; falsy children are left out. */
function element(name, properties = {}, ...children) {
  const [tag, className] = name.split('.');
  const node = Object.assign(document.createElement(tag), className && { className }, properties);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

function styled(node, variable, value) {
  node.style.setProperty(variable, value);
  return node;
}

const link = (text, path, parameters) => text && element('a', { href: withQuery(`#/${path}`, parameters) }, text);
const performerLink = name => link(name, 'performer', { name });
const albumLink = (title, year) => link(title, year ? 'album' : 'albums', { title, year });
const trackLink = title => link(title, 'tracks', { title });
const trackName = track => trackLink(track.title) ?? `Track ${track.track_id}`;
const genreLink = genre => link(genre, 'albums', { genre });

const dotted = parts => parts.filter(Boolean).map((part, index) => [index > 0 && ' · ', part]);
const note = (text, role = 'status') => element('p.note', { role }, text);
const card = (title, ...children) => element('section.card', {}, element('h2', {}, title), children);

function heading(kind, title, ...facts) {
  return element('hgroup', {},
    element('p.kind', {}, kind), element('h1', {}, title), element('p', {}, dotted(facts)));
}

/** There is no cover art, so each album gets a colour of its own. */
function sleeve(name) {
  const hue = [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 360, 0);
  return styled(element('span.sleeve'), '--hue', hue);
}

function row(lead, title, details, aside) {
  return element('li.row', {},
    lead,
    element('div', {}, element('p.title', {}, title), element('p.detail', {}, dotted(details))),
    element('span.aside', {}, aside));
}

/** Attributes that are lists or objects would not fit a row. */
const attributeTexts = (attributes = {}) => Object.entries(attributes)
  .filter(([, value]) => typeof value !== 'object')
  .map(([name, value]) => `${name}: ${value}`);

const playRow = play => row(
  sleeve(play.album_title ?? play.title ?? play.track_id),
  trackName(play),
  [performerLink(play.performer), albumLink(play.album_title, play.album_year), ...attributeTexts(play.attributes)],
  element('time', { dateTime: play.timestamp }, playTime(play.timestamp)));

const albumRow = album => row(
  sleeve(album.title),
  albumLink(album.title, album.year),
  [performerLink(album.performer), genreLink(album.genre)],
  album.year);

const trackRow = track => row(
  sleeve(track.album_title),
  track.title,
  [albumLink(track.album_title, track.album_year), track.album_year, `track ${track.number}`],
  track.length && trackLength(track.length));

const albumTrackRow = track => row(
  element('span.number', {}, track.number),
  trackLink(track.title),
  [],
  track.length && trackLength(track.length));

/** A card that lists what the API pages through. */
class List {
  #rows = element('ol');
  #problem = note('', 'alert');
  #more = element('button', { onclick: () => this.#showMore() }, 'Show more');
  #byItem = new Map();
  #cursor;
  items = [];

  static async open(options) {
    const list = new List(options);
    await list.refresh();
    return list;
  }

  constructor({ title, path, parameters, toRow, empty }) {
    Object.assign(this, { path, parameters, toRow, empty: note(empty) });
    this.node = card(title, this.#problem, this.empty, this.#rows, this.#more);
  }

  /** Reads the first page again and keeps the later pages that still join on to it. */
  async refresh() {
    const { items, cursor } = await this.#page();
    const last = JSON.stringify(items.at(-1));
    const join = cursor ? this.items.findIndex(item => JSON.stringify(item) === last) : -1;
    if (join < 0 || join === this.items.length - 1) {
      this.#show(items, cursor, true);
    } else {
      this.#show([...items, ...this.items.slice(join + 1)], this.#cursor, true);
    }
  }

  report(text) {
    this.#problem.textContent = text;
  }

  async #showMore() {
    const from = this.#cursor;
    try {
      const { items, cursor } = await this.#page(from);
      // A second click or a refresh may have moved the list on meanwhile.
      if (from === this.#cursor) {
        const shown = this.items.length;
        this.#show([...this.items, ...items], cursor, false);
        this.#rows.children[shown]?.querySelector('a')?.focus({ preventScroll: true });
      }
    } catch (error) {
      this.report(explain(error));
      this.#problem.scrollIntoView({ block: 'nearest' });
    }
  }

  async #page(cursor) {
    const page = await get(this.path, { ...this.parameters, cursor });
    return { items: page[this.path.split('/').at(-1)], cursor: page.next_cursor };
  }

  /** Rows that stay are not touched, which keeps the focus and the reader's place. */
  #show(items, cursor, highlightNew) {
    const before = this.#byItem;
    this.#byItem = new Map(items.map(item => {
      const key = JSON.stringify(item);
      return [key, before.get(key) ?? this.toRow(item)];
    }));
    before.forEach((node, key) => this.#byItem.has(key) || node.remove());
    let next = this.#rows.firstChild;
    for (const node of this.#byItem.values()) {
      if (node === next) {
        next = node.nextSibling;
      } else {
        node.classList.toggle('fresh', highlightNew && this.node.isConnected);
        this.#rows.insertBefore(node, next);
      }
    }
    this.items = items;
    this.#cursor = cursor;
    this.#more.hidden = !cursor;
    this.empty.hidden = items.length > 0;
    this.report('');
  }
}

const albumList = (title, parameters) =>
  List.open({ title, path: 'albums', parameters, toRow: albumRow, empty: 'The catalog has no such albums.' });

const trackList = (title, parameters, toRow = trackRow) =>
  List.open({ title, path: 'tracks', parameters, toRow, empty: 'The catalog has no such tracks.' });

// A listener's month

function chart({ month, days }) {
  const plays = new Map(days.map(day => [Number(day.date.slice(8)), day.plays]));
  const most = Math.max(...plays.values());
  const length = dayOf(month, 0, 1).getUTCDate();
  const bars = Array.from({ length }, (_, index) => {
    const n = plays.get(index + 1) ?? 0;
    const title = `${utcDate(dayOf(month, index + 1), { day: 'numeric', month: 'long' })}: ${count(n, 'play')}`;
    return styled(element(n ? 'span' : 'span.silent', { title, role: 'img' }), '--share', n / most);
  });
  return [
    element('div.chart', { role: 'group', ariaLabel: 'Plays per day' }, bars),
    element('p.axis', {}, [1, `Plays per day (UTC), at most ${most.toLocaleString()}`, length]
      .map(label => element('span', {}, label))),
  ];
}

function topList(title, entries, toLink, toDetail = () => null) {
  const rows = entries.slice(0, TOP_ROWS).map(entry => styled(
    row(null, toLink(entry), [toDetail(entry)], entry.plays.toLocaleString()),
    '--share', entry.plays / entries[0].plays));
  return rows.length > 0 && [element('h3', {}, title), element('ol.top', {}, rows)];
}

function monthCard(id, summary) {
  const step = (text, ariaLabel, by) => Object.assign(
    link(text, userPath(id), { month: dayOf(summary.month, 1, by).toISOString().slice(0, 7) }), { ariaLabel });
  const total = (n, unit) => element('span', {}, element('b', {}, n), ` ${unit}`);
  const hours = (summary.listening_ms / 3_600_000).toLocaleString(undefined, { maximumFractionDigits: 1 });
  const performer = entry => performerLink(entry.performer);
  return element('section.card month', {},
    element('nav', { ariaLabel: 'Months' },
      element('h2', {}, monthName(summary.month)), step('‹', 'Previous month', -1), step('›', 'Next month', 1)),
    summary.plays === 0 ? note('Nothing was played in this month.') : [
      element('p.totals', {},
        total(summary.plays.toLocaleString(), summary.plays === 1 ? 'play' : 'plays'), total(hours, 'hours')),
      chart(summary),
      topList('Top performers', summary.top_performers, performer),
      topList('Top albums', summary.top_albums, album => albumLink(album.album_title, album.album_year), performer),
      topList('Top tracks', summary.top_tracks, trackName, performer),
    ]);
}

/** Puts a new version of a node in its place, with the focus on the same link. */
function replace(old, node) {
  const focused = old.contains(document.activeElement) && document.activeElement.href;
  old.replaceWith(node);
  [...node.querySelectorAll('a')].find(a => a.href === focused)?.focus({ preventScroll: true });
  return node;
}

/** Repeats the step until the visit ends, resting while the tab is hidden. */
async function poll(signal, step, report) {
  for (;;) {
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
    if (signal.aborted) {
      return;
    }
    if (!document.hidden) {
      await step().catch(error => (needsToken(error) ? show() : report(`${explain(error)} Trying again.`)));
    }
  }
}

// The views, each of which gives the nodes to show

async function listener({ id, month }) {
  const { signal } = visit;
  const [user, history] = await Promise.all([
    find(userPath(id)),
    List.open({
      title: month ? 'History' : 'Latest plays',
      path: `${userPath(id)}/plays`,
      parameters: { month },
      toRow: playRow,
      empty: 'No plays yet. They appear here as they arrive.',
    }),
  ]);
  const readMonth = async () => {
    const latest = history.items[0]?.timestamp ?? new Date().toISOString();
    return monthCard(id, await get(`${userPath(id)}/summary`, { month: month ?? latest.slice(0, 7) }));
  };
  let summary = await readMonth();
  let summarised = JSON.stringify(history.items);
  poll(signal, async () => {
    await history.refresh();
    // A summary reads the whole month, so it is asked for only when the history has changed.
    const plays = JSON.stringify(history.items);
    if (plays !== summarised) {
      summary = replace(summary, await readMonth());
      summarised = plays;
    }
  }, text => history.report(text));
  return [
    heading('Listener', user?.name ?? 'No profile', id, month && link('Latest plays', userPath(id))),
    element('div.columns', {}, history.node, summary),
  ];
}

const performerFacts = ({ kind, country, born, died, founded }) =>
  [kind, country, born && `born ${born}`, died && `died ${died}`, founded && `founded ${founded}`];

async function performer({ name }) {
  const [found, list] = await Promise.all([find('performers', { name }), albumList('Albums', { performer: name })]);
  return [heading('Performer', name, ...(found ? performerFacts(found) : ['Not in the catalog'])), list.node];
}

async function album({ title, year }) {
  const [{ albums: [found] }, list] = await Promise.all([
    get('albums', { title, year }),
    trackList('Tracks', { album_title: title, album_year: year }, albumTrackRow),
  ]);
  return [heading('Album', title, performerLink(found?.performer), year, genreLink(found?.genre)), list.node];
}

async function albums({ title, genre }) {
  const list = await albumList('Albums', { title, genre });
  return [heading(genre ? 'Genre' : 'Albums called', genre ?? title), list.node];
}

async function tracks({ title }) {
  const list = await trackList('Tracks', { title });
  return [heading('Tracks called', title), list.node];
}

/** Whether the text is the id of a listener whom the reader may see. An API with UUIDs refuses any other text. */
async function isListener(id) {
  const [user, history] = await Promise.all(
    [userPath(id), `${userPath(id)}/plays`].map(path => get(path).catch(() => null)));
  return Boolean(user?.name ?? history?.plays?.length);
}

/** Every query is by exact name, so a search asks them all. */
async function search({ q }) {
  const [, title, year] = q?.match(/^(.+?),? \(?([1-9]\d{3})\)?$/) ?? [];
  const [listens, found, ...lists] = await Promise.all([
    isListener(q),
    find('performers', { name: q }),
    albumList('Albums by this performer', { performer: q }),
    albumList('Albums with this title', { title: q }),
    year && albumList(`Albums with this title from ${year}`, { title, year }),
    albumList('Albums in this genre', { genre: q }),
    trackList('Tracks with this title', { title: q }),
  ]);
  const cards = [
    listens && card('Listener', element('ol', {}, row(null, link(q, userPath(q)), []))),
    found && card('Performer', element('ol', {}, row(null, performerLink(found.name), performerFacts(found)))),
    ...lists.map(list => list?.items.length > 0 && list.node),
  ].filter(Boolean);
  return [
    heading('Search', q),
    cards.length > 0 ? cards : note('Nothing has this name. Type it in full, with its capitals and accents.'),
  ];
}

function home() {
  const way = (what, how) => row(null, what, [how]);
  return [
    heading(null, 'What was played, and when', 'Search for a listener or for music, then follow the links.'),
    card('What to search for', element('ol', {},
      way('A listener’s id', 'Their history as it grows, and each month’s chart and favourites'),
      way('A performer', 'Who they are, and their albums from the newest'),
      way('An album or a track', 'By its exact title. Add a year to choose one album: Abbey Road 1969'),
      way('A genre', 'Its albums from the newest'))),
  ];
}

function tokenPrompt(problem) {
  // A header can carry nothing but printable ASCII.
  const input = element('input', {
    type: 'password', name: 'token', ariaLabel: 'Token', required: true, pattern: '[ -~]+', autocomplete: 'off',
  });
  const onsubmit = event => {
    event.preventDefault();
    sessionStorage.setItem('token', input.value.trim());
    show();
  };
  return [
    heading(null, 'A token is needed', 'Listening history is private. The token stays in this tab until you close it.'),
    card('API token or your own JWT',
      sessionStorage.getItem('token') && note(problem.status === 401 ? 'That token was refused.' : problem.message, 'alert'),
      element('form', { onsubmit }, input, element('button', {}, 'Continue'))),
  ];
}

function failure(error) {
  return [
    heading(null, 'This could not be shown'),
    note(explain(error), 'alert'),
    element('button', { onclick: show }, 'Try again'),
  ];
}

// Addresses

const VIEWS = new Map(Object.entries({ '': home, users: listener, performer, album, albums, tracks, search }));

async function render() {
  const [, name = '', id = '', query] = location.hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)/) ?? [];
  if (!VIEWS.has(name) || (name === 'users' && !id)) {
    throw new Problem(404, 'There is no page at this address.');
  }
  return VIEWS.get(name)({ ...Object.fromEntries(new URLSearchParams(query)), id: decodeURIComponent(id) });
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  main.replaceChildren(note('Loading…'));
  const nodes = await render().catch(error => (needsToken(error) ? tokenPrompt(error) : failure(error)));
  if (!signal.aborted) {
    main.replaceChildren(...nodes.flat());
    document.title = `${main.querySelector('h1').textContent} · Playlog`;
    (main.querySelector('input') ?? main).focus({ preventScroll: true });
  }
}

document.querySelector('#search').onsubmit = event => {
  event.preventDefault();
  const q = event.target.elements.q.value.trim();
  location.hash = UUID.test(q) ? `#/users/${q}` : withQuery(q ? '#/search' : '#/', { q });
};
addEventListener('hashchange', show);
show();
