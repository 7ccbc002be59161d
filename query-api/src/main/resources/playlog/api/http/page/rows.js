// How plays, albums and tracks look in a list.

import { dotted, element, styled } from './dom.js';
import { trackLength } from './format.js';
import { albumLink, genreLink, performerLink, performerLinks, trackLink, trackName } from './links.js';

/** The API leaves shorter plays out of its top lists. */
export const SHORT_PLAY_SECONDS = 30;

/** There is no cover art, so each album gets a colour of its own. */
function sleeve(name) {
  const hue = [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 360, 0);
  return styled(element('span.sleeve'), '--hue', hue);
}

export const playSleeve = play => sleeve(play.album_title ?? play.title ?? play.track_id);

export function row(lead, title, details, aside) {
  return element('li.row', {},
    lead,
    element('div', {}, element('p.title', {}, title), element('p.detail', {}, dotted(details))),
    element('span.aside', {}, aside));
}

/** Attributes that are lists or objects would not fit a row. */
const attributeTexts = (attributes = {}) => Object.entries(attributes)
  .filter(([, value]) => typeof value !== 'object')
  .map(([name, value]) => `${name}: ${value}`);

function shortMark({ played_ms: playedMs, length }) {
  const seconds = Math.floor((playedMs ?? length * 1000) / 1000);
  return seconds < SHORT_PLAY_SECONDS && element('span.short', {}, `short: ${seconds} s`);
}

export const playRow = (play, zone) => row(
  playSleeve(play),
  trackName(play),
  [performerLink(play.performer), albumLink(play.album_title, play.album_year), ...attributeTexts(play.attributes)],
  [element('time', { dateTime: play.timestamp }, zone.timeOf(play.timestamp)), shortMark(play)]);

export const albumRow = album => row(
  sleeve(album.title),
  albumLink(album.title, album.year),
  [performerLinks(album), genreLink(album.genre)],
  album.year);

export const trackRow = track => row(
  sleeve(track.album_title),
  track.title,
  [performerLinks(track), albumLink(track.album_title, track.album_year), track.album_year, `track ${track.number}`],
  track.length && trackLength(track.length));

export const albumTrackRow = track => row(
  element('span.number', {}, track.number),
  trackLink(track.title),
  [],
  track.length && trackLength(track.length));
