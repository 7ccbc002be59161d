// Says why a search may have found nothing.

import { note } from './dom.js';
import { searchLink } from './links.js';
import { findNames, sampleNames } from './names.js';

const MAX_BEGINNINGS_TRIED = 4;

export async function searchHint(api, q) {
  if (/^[0-9a-f]{8}-[0-9a-f-]*$/i.test(q)) {
    return note('That is not a whole listener id. A UUID has 36 characters.');
  }
  const beginning = await longestKnownBeginning(api, q);
  if (beginning) {
    return note(['No name begins with all of that. Some begin with ', searchLink(beginning), '.']);
  }
  if ((await sampleNames(api)).length === 0) {
    return note('The catalog seems to be empty; “playlog import” fills it. A listener is found by their whole id.');
  }
  return note('No name begins like that. Type a name from its first word. A listener is found by id, not by name.');
}

async function longestKnownBeginning(api, q) {
  const words = q.split(/\s+/);
  const beginnings = words.slice(1).map((_, index) => words.slice(0, index + 1).join(' ')).slice(0, MAX_BEGINNINGS_TRIED);
  const pages = await Promise.all(beginnings.map(beginning => findNames(api, beginning, 1)));
  return beginnings.findLast((_, index) => pages[index].items.length > 0);
}
