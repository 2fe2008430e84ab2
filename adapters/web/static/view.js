// Drawing the room from what the page knows: the tables, the board in view, your hand and your last reply.

import { $, button, closer, el, fill, icon } from "./dom.js";
import { inView, isLive, listed, threadOf, viewOf, viewOfTable } from "./following.js";
import { drawPeople, invitation } from "./people.js";
import { download, drawScreen, wordsOf } from "./screen.js";
import { sayChanges } from "./voice.js";

const cards = new Map();
// The page shows your hand by itself, so it needs no button to fetch or refresh it.
export const fetchesHand = (control) => control.id.startsWith("hand:");

export function drawRoom(state, actions) {
  const { you, door, projector } = state;
  const boards = listed(state);
  const shown = projector && state.view === null ? boards.filter((board) => !board.over) : inView(state);
  const browsing = !projector && (state.browsing || (!shown.length && !(state.hand && state.table.assigned)));

  $("me").textContent = you.name;
  document.body.classList.toggle("teacher", you.teacher);
  $("invite").hidden = !door;
  $("games").setAttribute("aria-pressed", browsing);
  if (door) drawPeople(state);
  drawTabs(boards, browsing, state, actions);
  drawBoards(browsing ? [] : shown, state, actions);
  drawOwn(browsing, shown, state, actions);

  $("welcome").hidden = !door || !(browsing || (projector && !door.locked));
  if (door) fill($("welcome"), door, () => invitation(door, state.address));
  $("shelf").hidden = !browsing;
  $("teaching").hidden = !you.teacher;
  drawLobbies(boards, actions);
  fill($("shelf").lastElementChild, [state.games, you.teacher], () => state.games.map((game) => tile(game, you, actions)));

  const drawNews = (screen) => drawScreen(projector ? { ...screen, controls: [] } : screen, actions.on());
  $("notice").hidden = !state.notice;
  fill($("notice"), state.notice, () => state.notice && [drawNews(state.notice), closer(() => actions.close("notice"))]);
  const news = state.news.filter((item) => projector || item.thread === null || item.thread === threadOf(state.view)).slice(-3);
  fill($("news"), news, () => news.map((item) => el("li", { class: "card" }, drawNews(item.screen))));
}

// Other pupils' practice games that can still be joined.
function drawLobbies(boards, actions) {
  const lobbies = boards.filter((board) => board.practice && board.status === "open" && !board.mine);
  const ways = lobbies.map((board) => [viewOf(board), `${board.title} with ${board.host}`]);
  fill($("lobbies"), ways, () => ways.map(([view, label]) => button([icon("🙋"), label], "plain", () => actions.go(view))));
}

function drawTabs(boards, browsing, { view, table, projector, you }, actions) {
  const own = table ? viewOfTable(table) : undefined;
  const places = new Map();
  if (projector || own === null || boards.some((board) => viewOf(board) === null)) places.set(null, projector ? "Everything" : "Main room");
  for (const board of boards) {
    const wanted = isLive(board) && (!board.practice || board.mine || you.teacher);
    if (viewOf(board) === null || !(wanted || viewOf(board) === view)) continue;
    places.set(viewOf(board), board.practice && !board.mine ? `${board.title} (${board.host})` : board.title);
  }
  $("tabs").hidden = places.size < (browsing ? 1 : 2);
  const changed = fill($("tabs"), [[...places], browsing, view, table], () =>
    [...places].map(([id, title]) =>
      button([own === id && icon("⭐"), title, own === id && el("span", { class: "unseen" }, " (yours)")], "minor", () => actions.go(id), {
        "aria-current": !browsing && id === view && "page",
      }),
    ),
  );
  if (changed) $("tabs").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function drawBoards(boards, { projector, hand, table, extras, view }, actions) {
  for (const key of cards.keys()) if (!boards.some((board) => board.key === key)) cards.delete(key);
  for (const { key, title, thread, shared, screen } of boards) {
    if (!cards.has(key)) cards.set(key, el("section", { class: "card board", "aria-label": title, tabindex: -1 }));
    const mine = Boolean(table) && viewOfTable(table) === view && (thread !== null || boards.length === 1);
    const controls = screen.controls.filter((control) => (fetchesHand(control) ? !projector && (shared || !mine) : shared || !projector));
    if (mine && !hand) controls.push(...extras);
    const turn = mine && table.turn && !hand?.controls.length;
    cards.get(key).classList.toggle("turn", turn);
    fill(cards.get(key), [screen, controls, turn], () => [
      turn && el("p", { class: "tag flag" }, "Your turn!"),
      drawScreen({ ...screen, controls }, actions.on(key)),
    ]);
    if (!hand?.controls.length) sayChanges(key, wordsOf(screen));
  }
  const nodes = boards.map((board) => cards.get(board.key));
  const [holder, now] = [$("boards"), [...$("boards").children]];
  if (nodes.length !== now.length || nodes.some((node, at) => node !== now[at])) holder.replaceChildren(...nodes);
}

// The reply to a game's last move repeats its board, so keep only what the board lacks.
function lessBoard(reply, boards) {
  const same = (one) => (other) => JSON.stringify(one) === JSON.stringify(other);
  const board = reply && boards.find(({ screen }) => same(screen.blocks[0])(reply.screen.blocks[0]));
  if (!board) return reply;
  const [blocks, controls] = ["blocks", "controls"].map((kind) => reply.screen[kind].filter((part) => !board.screen[kind].some(same(part))));
  return blocks.length + controls.length > 0 ? { ...reply, screen: { blocks, controls } } : null;
}

function drawOwn(browsing, boards, { extras, ...state }, actions) {
  // A practice game's hand has no place beside the class's boards.
  const elsewhere = state.table && !state.table.assigned && viewOfTable(state.table) !== state.view;
  const hand = elsewhere ? null : state.hand;
  const reply = state.table ? state.reply : lessBoard(state.reply, boards);
  const tag = (words) => el("p", { class: "tag" }, icon("🔒"), words);
  const controls = [...(hand?.controls ?? []), ...extras].filter((control) => !fetchesHand(control));
  const repeated = ({ kind, text }) => kind === "heading" && boards.some((board) => board.screen.blocks[0].text === text);
  const screen = { blocks: hand?.blocks.filter((block) => !repeated(block)) ?? [], controls };
  $("hand").hidden = browsing || !hand;
  $("desk").classList.toggle("due", Boolean(hand?.controls.length || reply));
  // A tall map needs the page's width for its words, so a hand that is only for reading is folded under it.
  const label = boards.flatMap((board) => board.screen.controls).find(fetchesHand)?.label;
  const folded = !hand?.controls.length && Boolean($("boards").querySelector(".map.tall"));
  $("desk").classList.toggle("split", Boolean(reply) || !($("hand").hidden || folded));
  const fold = (inside) =>
    el("details", { open: $("hand").querySelector("details")?.open }, el("summary", {}, label ?? "More for you"), inside);
  fill($("hand"), [screen, folded], () => {
    const inside = drawScreen(screen, actions.on());
    return folded ? fold(inside) : [tag("Only you can see this"), inside];
  });
  sayChanges("hand", wordsOf(screen));

  $("reply").hidden = !reply;
  fill($("reply"), reply, () => reply && [
    tag("Only for you"),
    closer(() => actions.close("reply")),
    drawScreen(reply.screen, actions.on()),
    reply.files.length > 0 && el("div", { class: "controls" }, reply.files.map(download)),
  ]);
  $("own").hidden = $("hand").hidden && $("reply").hidden;
}

function tile({ key, title, emoji, summary }, you, actions) {
  const way = (label, tone, command) =>
    button(label, tone, () => actions.pick(command), { "aria-label": `${label}: ${title}` });
  return el(
    "li",
    { class: "card" },
    icon(emoji),
    el("h3", {}, title),
    el("p", {}, summary),
    el("div", { class: "controls" }, way("Play the computer", "primary", `/play ${key} computers=1`), way("With friends", "plain", `/play ${key}`)),
    el(
      "div",
      { class: "controls small" },
      button("Rules", "minor", () => actions.type(`/rules ${key}`).catch(actions.complain), { "aria-label": `Rules: ${title}` }),
      you.teacher && [way("Whole class", "minor", `/class open ${key}`), way("One screen", "minor", `/play ${key} screen=shared`)],
    ),
  );
}
