// The page's addresses, and links to them. A link without text is left out.

import { userPath, withQuery } from './api.js';
import { element, separated } from './dom.js';

const address = (path, parameters) => withQuery(`#/${path}`, parameters);

export const isUuid = text => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
export const listenerAddress = (id, parameters) => address(userPath(id), parameters);
export const searchAddress = q => address('search', { q });

export const link = (text, href, properties) => text && element('a', { href, ...properties }, text);
export const performerLink = name => link(name, address('performer', { name }));
export const albumLink = (title, year) => link(title, address(year ? 'album' : 'albums', { title, year }));
export const trackLink = title => link(title, address('tracks', { title }));
export const genreLink = genre => link(genre, address('albums', { genre }));
export const searchLink = q => link(q, searchAddress(q));

export const performersOf = item => item?.performers ?? [item?.performer].filter(Boolean);
export const performerLinks = item => item?.performer && separated(', ', performersOf(item).map(performerLink));

/** A play's or a top list's track, which may have only an id. */
export const trackName = track => trackLink(track.title) || `Track ${track.track_id}`;
