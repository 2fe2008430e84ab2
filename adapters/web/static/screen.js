// Drawing one screen: its blocks, then its controls.

import { button, el, icon } from "./dom.js";
import { drawPicture, groundOf, sized } from "./picture.js";
import { holdIfNew } from "./presses.js";

const TALL_ROWS = 9;
const FEW_BUTTONS = 4;
const SHORT_LABEL = 16;

let clockError = 0;
export const setClock = (now) => (clockError = now - Date.now() / 1000);

function countdown(node) {
  const left = Math.ceil(node.dataset.at - Date.now() / 1000 - clockError);
  const [size, unit] = [[86400, "day"], [3600, "hour"], [60, "minute"]].find(([s]) => left >= 2 * s) ?? [1, "second"];
  node.textContent = left > 0 ? new Intl.RelativeTimeFormat("en-GB").format(Math.round(left / size), unit) : "now";
  node.classList.toggle("soon", left <= 10);
  return node;
}
setInterval(() => document.querySelectorAll(".moment").forEach(countdown), 500);

function moveAmong(controls, key, actions) {
  const { id, tone = "plain", options } =
    controls.find(({ id, options }) => id.endsWith(`:${key}`) || options?.some(({ value }) => value === key)) ?? {};
  return id && { id, tone, press: () => actions.press(id, options && { value: key }) };
}

const parts = {
  words: ({ text }) => text,
  bold: ({ text }) => el("strong", {}, text),
  moment: ({ at }) => countdown(el("span", { class: "moment", "data-at": at })),
  jump: ({ label, thread }, actions) => button(label, "link", () => actions.go(thread)),
  heading: ({ text }) => el("h2", {}, text),
  note: ({ text }) => el("p", { class: "note" }, text),
  text: ({ spans }, actions) => el("p", {}, spans.map((span) => parts[span.kind](span, actions))),
  mono: ({ rows }) => sized(el("pre", {}, rows.join("\n")), rows),
  picture: (picture, actions, controls) => drawPicture(picture, (key) => moveAmong(controls, key, actions)),
  button: ({ id, label, emoji, tone }, actions) =>
    holdIfNew(el("button", { type: "button", class: tone, onclick: () => actions.press(id) }, icon(emoji), label), id),
  menu({ id, label, options }, actions) {
    const lines = [{ value: "", label }, ...options].map(({ value, label }) => el("option", { value }, label));
    const menu = el("select", { "aria-label": label }, lines);
    const choose = () => (menu.value ? actions.press(id, { value: menu.value }) : menu.focus());
    return el("span", { class: "menu" }, menu, holdIfNew(button("Go", "plain", choose), id));
  },
};

// `actions` has `press(id, values)` and `go(thread)`.
export function drawScreen({ blocks, controls }, actions) {
  const draw = (part) => parts[part.kind](part, actions, controls);
  const row = (name, some) => some.length > 0 && el("div", { class: name }, some.map(draw));
  const moves = controls.filter((control) => control.tone !== "minor");
  const rows = [
    row(moves.length > FEW_BUTTONS && moves.some(({ label }) => label.length > SHORT_LABEL) ? "controls many" : "controls", moves),
    row("controls small", controls.filter((control) => control.tone === "minor")),
  ];
  // A map and its key are set apart, so that a wide page can put them beside the words.
  const map = blocks.findIndex(groundOf);
  if (map < 0) return [blocks.map(draw), rows];
  const after = map + (blocks[map + 1]?.kind === "note" ? 2 : 1);
  return [
    el("div", { class: "stack" }, blocks.slice(0, map).map(draw)),
    el("div", { class: `stack map ${groundOf(blocks[map])} ${blocks[map].rows.length < TALL_ROWS ? "low" : "tall"}` }, blocks.slice(map, after).map(draw)),
    el("div", { class: "stack" }, blocks.slice(after).map(draw), rows),
  ];
}

// Give a screen's lines as they would be read aloud.
export function wordsOf({ blocks }) {
  const words = (part) =>
    part.spans?.map(words).join("") ?? part.text ?? part.alt ?? part.label ?? (part.at ? "soon" : "");
  // A picture before a word only decorates it. One with no word after it is the meaning, and voices name it.
  const decoration = /(?:\p{Extended_Pictographic}|[\ufe0f\u200d])+ (?=[\p{L}\p{N}])|\ufe0f?\u20e3/gu;
  return blocks.flatMap((block) => words(block).replace(decoration, "").split("\n")).map((line) => line.trim()).filter(Boolean);
}

export function download({ name, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  return el("a", { class: "file", href, download: name }, icon("💾"), `Save ${name}`);
}
