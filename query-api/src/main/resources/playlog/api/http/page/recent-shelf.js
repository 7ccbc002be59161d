// The shelf of what a listener is playing now, and of the albums that they played last.

import { element, note, updater } from './dom.js';
import { albumLink, performerLink, trackName } from './links.js';
import { Poller } from './poller.js';
import { playSleeve } from './rows.js';

const ALBUMS = 6;

/** A track ends without any change to the plays. */
const POLL_MS = 10_000;

export class RecentShelf {
  #poller;

  constructor(visit, selection) {
    const problem = note();
    const tiles = element('ol');
    this.node = element('section.shelf', {}, element('h2', {}, 'Recently played'), problem, tiles);
    const show = updater(tiles, ({ recent, now_playing: playing }) => [
      playing && tile('li.playing', playing, trackName(playing), 'Playing now'),
      recent.map(play => tile('li', play, albumLink(play.album_title, play.album_year), performerLink(play.performer))),
    ]);
    this.#poller = new Poller(visit, problem, async () => {
      show(await visit.api.get(`${selection.path}/recent`, { of: 'albums', limit: ALBUMS }));
      return POLL_MS;
    });
  }

  refresh() {
    return this.#poller.poll();
  }
}

function tile(name, play, title, subtitle) {
  return element(name, {}, playSleeve(play), element('div', {}, element('b', {}, title), element('small', {}, subtitle)));
}
