// Making and updating elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/** @type {WeakMap<Node, Record<string, unknown>>} */
const handlers = new WeakMap();

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * An element. `style` is an object, `on…` are handlers, and `render` reuses an element only for the same `key`.
 * @param {string} tag With any classes, as in `p.quiet`, and `svg:` before an SVG element.
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split('.');
  const element = name.startsWith('svg:')
    ? document.createElementNS('http://www.w3.org/2000/svg', name.slice(4))
    : document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  /** @type {Record<string, unknown>} */
  const listening = {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    // A handler that happened to return false would cancel its event.
    if (key.startsWith('on')) listening[key] = (/** @type {Event} */ event) => void value(event);
    else if (key === 'style') setStyle(element, value);
    else if (key === 'key') element.dataset.key = value;
    else if (key.startsWith('aria-') || typeof value !== 'boolean') element.setAttribute(key, value);
    else element.toggleAttribute(key, value);
  }
  handlers.set(Object.assign(element, listening), listening);
  element.append(...nodes(children));
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {ElementCSSInlineStyle} element
 * @param {Record<string, string | number | null>} properties
 */
export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, `${value ?? ''}`);
}

/**
 * Gives `parent` these children, by changing those that it has. Focus, scrolling and half-typed text survive.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const wanted = nodes(children);
  const identities = new Set(wanted.map(identity));
  for (const old of [...parent.childNodes]) if (!identities.has(identity(old))) old.remove();
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old || identity(old) !== identity(fresh)) parent.insertBefore(fresh, old ?? null);
    else if (old instanceof Element) patch(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh));
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** Discards what has been typed into the focused input. */
export function dropTyping() {
  const box = document.activeElement;
  if (box instanceof HTMLInputElement && box.hasAttribute('value')) box.value = box.defaultValue;
}

/**
 * Puts a drawing off by a frame, and draws once however often it was asked for.
 * @param {() => void} draw
 */
export function deferred(draw) {
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    requestAnimationFrame(() =>
      requestAnimationFrame(() => {
        isWaiting = false;
        draw();
      }),
    );
  };
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.classList[0]} ${node.getAttribute('data-key')}` : '';
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function patch(old, fresh) {
  const isBeingTyped = old === document.activeElement && old.getAttribute('value') === fresh.getAttribute('value');
  const value = fresh instanceof HTMLSelectElement ? fresh.value : '';
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The Content Security Policy blocks a `style` attribute, but allows the `style` property.
    if (name === 'style') old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of Object.keys(handlers.get(old) ?? {})) Object.assign(old, { [name]: null });
  handlers.set(Object.assign(old, handlers.get(fresh)), handlers.get(fresh) ?? {});
  render(old, ...fresh.childNodes);
  if (old instanceof HTMLSelectElement) old.value = value;
  if (old instanceof HTMLInputElement) {
    old.checked = old.defaultChecked;
    if (!isBeingTyped && old.hasAttribute('value')) old.value = old.defaultValue;
  }
}

/** @param {Child[]} children */
function nodes(children) {
  const present = children.flat(2).filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : document.createTextNode(`${child}`)));
}
