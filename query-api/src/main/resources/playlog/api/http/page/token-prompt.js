// What is shown in place of a view that the API refused for its token.

import { card, element, heading, note } from './dom.js';
import { claims, saveToken, token } from './token.js';

export function tokenPrompt(problem) {
  // A header can carry nothing but printable ASCII.
  const input = element('input', {
    type: 'password', name: 'token', ariaLabel: 'Token', required: true, pattern: '[ -~]+', autocomplete: 'off',
    autofocus: true,
  });
  const onsubmit = event => {
    event.preventDefault();
    saveToken(input.value.trim());
  };
  return [
    heading(null, 'A token is needed', 'Listening history is private. The token is kept only in this tab.'),
    card('API token or your own JWT',
      token() && note(reason(problem), 'alert'),
      element('form', { onsubmit }, input, element('button', {}, 'Continue'))),
  ];
}

function reason(problem) {
  if (problem.status !== 401) {
    return problem.message;
  }
  return claims().exp * 1000 <= Date.now() ? 'That token has expired.' : 'That token was refused.';
}
