// Building the page. A string only ever becomes a text node, never markup.

import { msg } from "./messages.js";

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const button = (label, tone, onclick, attributes = {}) =>
  el("button", { type: "button", class: tone, onclick, ...attributes }, label);

export const closer = (close) => button("✕", "minor close", close, { "aria-label": msg("Close") });

export const icon = (emoji) => emoji && el("span", { class: "icon", "aria-hidden": "true" }, emoji);

// Wrap a handler so that it does nothing while an earlier call is still under way.
export function whileBusy(handle) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await handle(event);
    } finally {
      busy = false;
    }
  };
}

const present = (children) => children.flat(Infinity).filter(Boolean);
const drawn = new WeakMap();

// Redraw a node only if what it shows has changed, keeping the keyboard's place in it. Says whether it did.
export function fill(node, data, build) {
  const shows = JSON.stringify(data);
  if (drawn.get(node) === shows) return false;
  drawn.set(node, shows);
  const focused = node.contains(document.activeElement) && document.activeElement;
  node.replaceChildren(...present([build()]));
  if (focused && focused !== node) {
    const controls = [...node.querySelectorAll("button, select")];
    const name = (control) => control.ariaLabel ?? control.textContent;
    const same = controls.find((control) => name(control) === name(focused));
    (same ?? node).focus({ preventScroll: true });
  }
  return true;
}
