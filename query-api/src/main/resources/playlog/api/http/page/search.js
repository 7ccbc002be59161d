// The results of a search: what has that name, then the longer names that begin with it.

import { userPath } from './api.js';
import { albumList, trackList } from './catalog.js';
import { card, element, heading } from './dom.js';
import { isUuid, link, listenerAddress, performersOf } from './links.js';
import { List } from './list.js';
import { findNames, nameLink, sameName, spellingsIn } from './names.js';
import { row } from './rows.js';
import { searchHint } from './search-hint.js';

/** Naming the performers takes a request for each album and track, so few are shown at a time. */
const NAMES_PER_STEP = 12;
const PERFORMERS_NAMED = 2;

export async function search({ q = '' }, visit) {
  const [listener, { items: results }] = await Promise.all([listenerCard(visit.api, q), findNames(visit.api, q)]);
  const exact = type => spellingsIn(results, type, q);
  const byTitle = type => exact(type).map(title => ({ title }));
  const lists = await Promise.all([
    albumList(visit, 'Albums with this title', byTitle('album')),
    albumsOfYear(visit, q),
    trackList(visit, 'Tracks with this title', byTitle('track')),
    longerNames(visit, q, results),
  ]);
  const nameCard = (title, type) => exact(type).length > 0 && oneRowCard(title, nameLink({ type, name: exact(type)[0] }));
  const cards = [
    listener,
    nameCard('Performer', 'performer'),
    nameCard('Genre', 'genre'),
    ...lists.map(list => list?.items.length > 0 && list.node),
  ].filter(Boolean);
  return [heading('Search', q), cards.length > 0 ? cards : await searchHint(visit.api, q)];
}

const oneRowCard = (title, name, ...details) => card(title, element('ol.match', {}, row(null, name, details)));

/** An API with UUIDs refuses any other text as an id, and a JWT is refused any id but its own. */
async function listenerCard(api, id) {
  const refusedAsNull = error => (error.status < 500 && error.status !== 401 ? null : Promise.reject(error));
  const [user, history] = await Promise.all([
    api.get(userPath(id)).catch(refusedAsNull),
    api.get(`${userPath(id)}/plays`, { limit: 1 }).catch(refusedAsNull),
  ]);
  const known = user?.name ?? history?.plays?.length > 0;
  return (known || isUuid(id)) && oneRowCard('Listener', link(id, listenerAddress(id)), user?.name);
}

/** Reads `Abbey Road 1969` as a title and a year. */
async function albumsOfYear(visit, q) {
  const [, name, year] = q.match(/^(.+?),? \(?([1-9]\d{3})\)?$/) ?? [];
  const titles = year ? spellingsIn((await findNames(visit.api, name)).items, 'album', name) : [];
  return albumList(visit, `Albums with this title from ${year}`, titles.map(title => ({ title, year })));
}

function longerNames(visit, q, results) {
  const exactCount = results.filter(result => sameName(result.name, q)).length;
  const performers = new Map();
  const read = async count => {
    const { items, more } = await findNames(visit.api, q, exactCount + count);
    const groups = groupSpellings(items.filter(result => !sameName(result.name, q)));
    await Promise.all(groups.map(async group => {
      const key = JSON.stringify(group);
      performers.set(key, performers.get(key) ?? await performersOfName(visit.api, group));
      group.performers = performers.get(key);
    }));
    return { items: groups, more };
  };
  const toRow = group => row(null, nameLink(group), [group.performers], group.type);
  return List.open(visit, { title: 'Names that begin like this', step: NAMES_PER_STEP, read, toRow });
}

function groupSpellings(results) {
  const groups = [];
  for (const { type, name } of results) {
    const group = groups.find(other => other.type === type && sameName(other.name, name));
    if (group) {
      group.spellings.push(name);
    } else {
      groups.push({ type, name, spellings: [name] });
    }
  }
  return groups;
}

async function performersOfName(api, { type, spellings }) {
  if (type !== 'album' && type !== 'track') {
    return '';
  }
  const kind = `${type}s`;
  const pages = await Promise.all(spellings.map(title => api.get(kind, { title })));
  const names = [...new Set(pages.flatMap(page => page[kind]).flatMap(performersOf))];
  return names.slice(0, PERFORMERS_NAMED).join(', ') + (names.length > PERFORMERS_NAMED ? ' and others' : '');
}
