// The grid on which a pupil taps their pictures.

import { button, el, icon } from "./dom.js";
import { holdFor } from "./presses.js";

// `submit(names)` may throw, and the pad then starts again and shows the reason.
export function picturePad({ pictures, length }, submit) {
  let tapped = [];
  const progress = el("p", { class: "dots", role: "img" });
  const problem = el("p", { class: "problem", role: "alert" });
  const key = ([name, emoji]) => button(icon(emoji), "plain", () => tap(name), { "aria-label": name });
  const grid = holdFor(el("div", { class: "pad" }, Object.entries(pictures).map(key)));

  // Dots, and not the pictures, so that a neighbour cannot read them off the screen.
  function drawProgress() {
    const dots = Array.from({ length }, (_, at) => el("span", { class: at < tapped.length && "full" }, String(at + 1)));
    progress.replaceChildren(...dots);
    progress.ariaLabel = `${tapped.length} of ${length} pictures`;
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
  return el("div", { class: "stack" }, el("div", { class: "progress" }, progress, button("Start again", "minor", restart)), problem, grid);
}
