// The catalog's names. Its lists are by exact name, and one name may have several spellings.

import { albumLink, genreLink, performerLink, trackLink } from './links.js';

/** The search gives a name's own spellings before longer names, so this many results hold them all. */
const MAX_SPELLINGS = 100;

/** Common first letters. The API cannot list the whole catalog. */
const SAMPLE_PREFIXES = ['s', 'r', 'b', 'm'];

const collator = new Intl.Collator('en', { sensitivity: 'base', ignorePunctuation: true });
const plain = (name, ampersand) => name.replace(/^[^\p{L}\p{N}]*the\s+(?=.)/iu, '').replace(/[&+]/g, ampersand);

/** Whether the API's search takes the two for one name. It reads an ampersand both as "and" and as punctuation. */
export const sameName = (one, other) =>
  [' and ', ' '].some(ampersand => collator.compare(plain(one, ampersand), plain(other, ampersand)) === 0);

export const nameLink = ({ type, name }) =>
  ({ performer: performerLink, album: albumLink, track: trackLink, genre: genreLink })[type](name);

/** The first names that begin with the text. The API refuses text that no name could match. */
export function findNames(api, q, count = MAX_SPELLINGS) {
  return api.list('search', 'results', { q }, count)
    .catch(error => (error.parameter === 'q' ? { items: [], more: false } : Promise.reject(error)));
}

export const spellingsIn = (results, type, name) =>
  results.filter(result => result.type === type && sameName(result.name, name)).map(result => result.name);

/** The name as given, then its other spellings. */
export async function spellings(api, type, name) {
  return [...new Set([name, ...spellingsIn((await findNames(api, name)).items, type, name)])];
}

/** Some names that the catalog has. */
export async function sampleNames(api) {
  const pages = await Promise.all(SAMPLE_PREFIXES.map(prefix => findNames(api, prefix)));
  return pages.flatMap(page => page.items);
}
