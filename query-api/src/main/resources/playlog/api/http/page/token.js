// The bearer token, which is kept until the tab is closed.

const KEY = 'token';

let changed = () => {};

export const token = () => sessionStorage.getItem(KEY);

export function onTokenChange(listener) {
  changed = listener;
}

export function saveToken(text) {
  sessionStorage.setItem(KEY, text);
  changed();
}

export function forgetToken() {
  sessionStorage.removeItem(KEY);
  changed();
}

/** What the token says of itself if it is a JWT. Only the API verifies it. */
export function claims() {
  try {
    const payload = atob(token().split('.')[1].replaceAll('-', '+').replaceAll('_', '/'));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, byte => byte.charCodeAt(0)))) ?? {};
  } catch {
    return {};
  }
}
