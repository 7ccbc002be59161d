// The first page. Its examples come from the catalog, so each of them finds something.

import { card, element, heading } from './dom.js';
import { link, listenerAddress, searchLink } from './links.js';
import { sampleNames } from './names.js';
import { row } from './rows.js';
import { claims } from './token.js';

export async function home(_, { api }) {
  // The page is of use without examples, and a search will report whatever is wrong.
  const samples = await sampleNames(api).catch(() => []);
  const example = type => {
    const sample = samples.find(result => result.type === type);
    return sample && element('span.example', {}, 'Try ', searchLink(sample.name));
  };
  const { sub } = claims();
  const own = sub && element('span.example', {}, link('See your own', listenerAddress(sub)));
  const way = (what, ...details) => row(null, what, details);
  return [
    heading(null, 'What was played, and when', 'Type the beginning of a name. Capitals and accents do not matter.'),
    card('What to search for', element('ol', {},
      way('A listener’s id', 'Their plays as they arrive, and any day, month or year in review', own),
      way('A performer', 'Who they are, and their albums', example('performer')),
      way('An album', 'Its tracks. Add a year to choose among albums of one title', example('album')),
      way('A track', 'Who recorded it, and on which albums', example('track')),
      way('A genre', 'Its albums, from the newest', example('genre')))),
  ];
}
