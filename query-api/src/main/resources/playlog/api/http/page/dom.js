// Builds and updates elements. Nothing here parses HTML, so a user's text stays text.

/** Builds `tag.class`. Strings become text nodes, and falsy children are left out. */
export function element(name, properties = {}, ...children) {
  const [tag, className] = name.split('.');
  const node = Object.assign(document.createElement(tag), className && { className }, properties);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function styled(node, variable, value) {
  node.style.setProperty(variable, value);
  return node;
}

export const separated = (separator, parts) => parts.filter(Boolean).map((part, index) => [index > 0 && separator, part]);
export const dotted = parts => separated(' · ', parts);
export const note = (text, role = 'status') => element('p.note', { role }, text);
export const card = (title, ...children) => element('section.card', {}, element('h2', {}, title), children);

export function heading(kind, title, ...facts) {
  return element('hgroup', {},
    element('p.kind', {}, kind), element('h1', {}, title), element('p.facts', {}, dotted(facts)));
}

export function showTitle() {
  document.title = `${document.querySelector('h1').textContent} · Playlog`;
}

/** Leaves equal text alone, which a screen reader would announce again. */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

const linksTo = (root, href) => [...root.querySelectorAll('a')].filter(a => a.href === href);

/** Describes the focused element within `root`, so that its counterpart can be found in a new rendering. */
export function focusPosition(root) {
  const node = document.activeElement;
  return root.contains(node) ? { id: node.id, href: node.href, index: linksTo(root, node.href).indexOf(node) } : {};
}

/** Returns whether there was such an element to take the focus. */
export function focusAt(root, { id, href, index }) {
  const node = id ? root.querySelector(`#${CSS.escape(id)}`) : linksTo(root, href)[index];
  node?.focus({ preventScroll: true });
  return node === document.activeElement;
}

/** Returns a function that renders data into the container when it has changed, and keeps the focus. */
export function updater(container, render) {
  let shown;
  return data => {
    const json = JSON.stringify([data]);
    if (json !== shown) {
      shown = json;
      const position = focusPosition(container);
      container.replaceChildren(...[render(data)].flat(Infinity).filter(Boolean));
      focusAt(container, position);
    }
  };
}
