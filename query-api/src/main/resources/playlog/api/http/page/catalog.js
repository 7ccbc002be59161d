// The catalog's views: a performer, an album, and the albums or tracks of a name in all its spellings.

import { heading } from './dom.js';
import { genreLink, performerLinks } from './links.js';
import { List } from './list.js';
import { spellings } from './names.js';
import { albumRow, albumTrackRow, trackRow } from './rows.js';

const yearOf = item => item.year ?? item.album_year;

/** One list of what several queries give, newest first as each of them is. */
function mergedList(visit, title, kind, queries, toRow) {
  const read = async count => {
    const pages = await Promise.all(queries.map(query => visit.api.list(kind, kind, query, count)));
    const items = pages.flatMap(page => page.items).sort((one, other) => yearOf(other) - yearOf(one));
    return { items: items.slice(0, count), more: items.length > count || pages.some(page => page.more) };
  };
  return List.open(visit, { title, read, toRow, empty: () => `The catalog has no such ${kind}.` });
}

export const albumList = (visit, title, queries) => mergedList(visit, title, 'albums', queries, albumRow);
export const trackList = (visit, title, queries) => mergedList(visit, title, 'tracks', queries, trackRow);

const alsoSpelled = ([, ...others]) => others.length > 0 && `also spelled ${others.map(name => `“${name}”`).join(', ')}`;

const performerFacts = ({ kind, country, born, died, founded } = {}) =>
  [kind, country, born && `born ${born}`, died && `died ${died}`, founded && `founded ${founded}`];

export async function performer({ name }, visit) {
  const names = await spellings(visit.api, 'performer', name);
  const [list, ...entries] = await Promise.all([
    albumList(visit, 'Albums', names.map(spelling => ({ performer: spelling }))),
    ...names.map(spelling => visit.api.find('performers', { name: spelling })),
  ]);
  const entry = entries.find(Boolean);
  const unknown = !entry && list.items.length === 0 && 'Not in the catalog';
  return [heading('Performer', name, ...performerFacts(entry), unknown, alsoSpelled(names)), list.node];
}

export async function album({ title, year }, visit) {
  const [{ albums: [found] }, list] = await Promise.all([
    visit.api.get('albums', { title, year }),
    mergedList(visit, 'Tracks', 'tracks', [{ album_title: title, album_year: year }], albumTrackRow),
  ]);
  return [heading('Album', title, performerLinks(found), year, genreLink(found?.genre)), list.node];
}

export async function albums({ title, genre }, visit) {
  const names = await spellings(visit.api, genre ? 'genre' : 'album', genre ?? title);
  const list = await albumList(visit, 'Albums', names.map(name => (genre ? { genre: name } : { title: name })));
  return [heading(genre ? 'Genre' : 'Albums called', names[0], alsoSpelled(names)), list.node];
}

export async function tracks({ title }, visit) {
  const names = await spellings(visit.api, 'track', title);
  const list = await trackList(visit, 'Tracks', names.map(name => ({ title: name })));
  return [heading('Tracks called', title, alsoSpelled(names)), list.node];
}
