// The grid on which a pupil taps their pictures.

import { button, el, icon } from "./dom.js";
import { msg, plural } from "./messages.js";
import { holdFor } from "./presses.js";

// `submit(names)` may throw, and the pad then starts again and shows the reason.
export function picturePad({ pictures, labels, length }, submit) {
  let tapped = [];
  const progress = el("p", { class: "dots", role: "img" });
  const problem = el("p", { class: "problem", role: "alert" });
  const key = ([name, emoji]) => button(icon(emoji), "plain", () => tap(name), { "aria-label": labels[name] });
  const grid = holdFor(el("div", { class: "pad" }, Object.entries(pictures).map(key)));

  // Dots, and not the pictures, so that a neighbour cannot read them off the screen.
  function drawProgress() {
    const dots = Array.from({ length }, (_, at) => el("span", { class: at < tapped.length && "full" }, String(at + 1)));
    progress.replaceChildren(...dots);
    progress.ariaLabel = plural("{tapped} of {count} picture", "{tapped} of {count} pictures", length, { tapped: tapped.length });
  }

  function restart() {
    tapped = [];
    drawProgress();
  }

  async function tap(name) {
    // No password has a picture twice, so a repeat is a double tap.
    if (tapped.includes(name) || tapped.length === length) return;
    tapped.push(name);
    problem.textContent = "";
    drawProgress();
    if (tapped.length < length) return;
    try {
      await submit(tapped);
    } catch (error) {
      problem.textContent = error.message;
      holdFor(grid);
      restart();
    }
  }

  drawProgress();
  const again = button(msg("Start again"), "minor", restart);
  return el("div", { class: "stack" }, el("div", { class: "progress" }, progress, again), problem, grid);
}
