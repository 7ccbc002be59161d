// Shows the view that the address names. A view is `(parameters, visit) => nodes`, and may be async.
//
// A visit lasts until the next address. It has:
//   api     the API, whose requests end with the visit
//   signal  aborted when the visit ends
//   state   what the view wants back when the reader returns to this step of the history
//   fail    replaces the view with an error

import { Api, Problem } from './api.js';
import { album, albums, performer, tracks } from './catalog.js';
import { element, focusAt, focusPosition, heading, note, showTitle } from './dom.js';
import { home } from './home.js';
import { listener } from './listener.js';
import { search } from './search.js';
import { tokenPrompt } from './token-prompt.js';

const VIEWS = new Map(Object.entries({ '': home, users: listener, performer, album, albums, tracks, search }));

const main = document.querySelector('main');

/** For each step of the history: the scroll position and focus that it was left with, and its view's state. */
const places = new Map();
let shownPlace;
let controller = new AbortController();

// The browser would scroll before the view has loaded.
history.scrollRestoration = 'manual';

/** Shows an address, even if it is the current one. */
export function go(address, { replace = false, takeFocus = true } = {}) {
  history[replace || address === location.hash ? 'replaceState' : 'pushState'](null, '', address);
  show({ takeFocus });
}

export async function show({ takeFocus = true } = {}) {
  controller.abort();
  controller = new AbortController();
  const { signal } = controller;
  if (shownPlace) {
    Object.assign(shownPlace, { scrollY, focus: focusPosition(main) });
    shownPlace = undefined;
  }
  const place = currentPlace();
  const focused = document.activeElement;
  // A reader who has moved to the search box while the view loads keeps typing there.
  const mayFocus = () => takeFocus && (document.activeElement === focused || !document.activeElement.closest('header'));
  const fail = error => {
    if (!signal.aborted) {
      controller.abort();
      shownPlace = undefined;
      display(error.needsToken ? tokenPrompt(error) : failure(error));
      if (mayFocus()) {
        focusStart();
      }
    }
  };
  // The old view stays until the new one is ready, so that the focus has somewhere to stay too.
  main.ariaBusy = true;
  try {
    const nodes = await render({ api: new Api(signal), signal, state: place.state, fail });
    if (!signal.aborted) {
      const control = document.activeElement.id;
      display(nodes);
      shownPlace = place;
      if (mayFocus()) {
        restore(place, control);
      }
    }
  } catch (error) {
    fail(error);
  }
}

function currentPlace() {
  if (!places.has(history.state)) {
    history.replaceState(performance.timeOrigin + performance.now(), '');
    places.set(history.state, { state: {} });
  }
  return places.get(history.state);
}

function render(visit) {
  const [, name = '', id = '', query] = location.hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)/) ?? [];
  if (!VIEWS.has(name) || (name === 'users' && !id)) {
    throw new Problem('There is no page at this address.');
  }
  return VIEWS.get(name)({ ...Object.fromEntries(new URLSearchParams(query)), id: decodeURIComponent(id) }, visit);
}

function display(nodes) {
  main.replaceChildren(...nodes.flat(Infinity).filter(Boolean));
  main.ariaBusy = false;
  showTitle();
}

/** Back returns to where the reader was. A control that the new view has too, such as "Previous month", stays in use. */
function restore(place, control) {
  if (place.scrollY !== undefined) {
    if (!focusAt(main, place.focus)) {
      main.focus({ preventScroll: true });
    }
    scrollTo(0, place.scrollY);
  } else if (!focusAt(main, { id: control })) {
    focusStart();
  }
}

function focusStart() {
  (main.querySelector('[autofocus]') ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

function failure(error) {
  return [
    heading(null, 'This could not be shown'),
    note(error.message, 'alert'),
    element('button', { onclick: () => show() }, 'Try again'),
  ];
}
