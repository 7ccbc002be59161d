// The entry point: it connects the header's controls and starts the router.

import { onWaiting } from './api.js';
import { isUuid, listenerAddress, searchAddress } from './links.js';
import { go, show } from './router.js';
import { forgetToken, onTokenChange, token } from './token.js';

const TYPING_PAUSE_MS = 250;

const search = document.querySelector('#search');
const forget = document.querySelector('#forget');
let typing;

const isSearching = () => location.hash.startsWith(searchAddress());

function runSearch(submitted) {
  clearTimeout(typing);
  const q = search.elements.q.value.trim();
  const searching = isSearching();
  if (submitted && isUuid(q)) {
    go(listenerAddress(q), { replace: searching });
  } else if (q || searching) {
    // One search is one step of the browser's history, however many letters it took.
    go(q ? searchAddress(q) : '#/', { replace: searching, takeFocus: submitted });
  }
}

search.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(runSearch, TYPING_PAUSE_MS, false);
};
search.onsubmit = event => {
  event.preventDefault();
  runSearch(true);
};

forget.hidden = !token();
forget.onclick = forgetToken;
onTokenChange(() => {
  forget.hidden = !token();
  show();
});

onWaiting(waiting => {
  document.querySelector('#waiting').textContent = waiting ? 'Waiting for the API…' : '';
});

function showAddress() {
  clearTimeout(typing);
  search.elements.q.value = isSearching() ? new URLSearchParams(location.hash.split('?')[1]).get('q') : '';
  show();
}

addEventListener('hashchange', showAddress);
showAddress();
