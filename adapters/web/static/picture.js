// Rows of emoji as a grid. Plain coloured squares are painted, so that the pieces stand out from the ground.

import { el } from "./dom.js";
import { drawHexes } from "./hexes.js";

const PAINTS = {
  "⬜": "white", "⬛": "black", "🟥": "red", "🟧": "orange", "🟨": "yellow",
  "🟩": "green", "🟦": "blue", "🟪": "purple", "🟫": "brown",
};
const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const DIRECTIONS = { across: ["left", "right"], down: ["up", "down"], both: Object.keys(STEPS) };

// One emoji can be several characters: a base, then selectors, a skin tone or others joined on.
const cellsOf = (row) => row.match(/.(?:[\ufe0f\u20e3\p{Emoji_Modifier}]|\u200d.)*/gu) ?? [];

// Tell the style sheet how many cells or letters a drawing has to fit.
export function sized(node, rows) {
  node.style.setProperty("--columns", Math.max(1, ...rows.map((row) => row.length)));
  node.style.setProperty("--rows", rows.length);
  return node;
}

const paintOf = (cell) => PAINTS[cell.replace("\ufe0f", "")];

function drawCell(cell) {
  const paint = paintOf(cell);
  return paint ? el("span", { class: `tile ${paint}` }) : el("span", {}, cell);
}

// A road has an arm towards each road or place beside it, as RoadTile in engine/screen.py says.
function drawRoad(grid, y, x, roads) {
  const { ground, runs } = roads.get(grid[y][x]);
  const leads = (direction) => {
    const [down, across] = STEPS[direction];
    const next = grid[y + down]?.[x + across];
    return next && (roads.has(next) || !paintOf(next));
  };
  const arms = DIRECTIONS[runs].filter(leads).map((direction) => el("i", { class: direction }));
  return el("span", { class: `tile road ${ground}` }, arms);
}

export function drawPicture(picture, moveOf) {
  if (picture.hexes.length) return drawHexes(picture, paintOf, moveOf);
  const grid = picture.rows.map(cellsOf);
  const roads = new Map(picture.roads.map((road) => [road.emoji, road]));
  const draw = (cell, y, x) => (roads.has(cell) ? drawRoad(grid, y, x, roads) : drawCell(cell));
  const rows = grid.map((cells, y) => el("div", {}, cells.map((cell, x) => draw(cell, y, x))));
  return sized(el("div", { class: "picture", role: "img", "aria-label": picture.alt }, rows), grid);
}
