// What the page knows, what the room tells it, and what a person can do.

import { setClock } from "./clock.js";
import { restoreComforts, startComforts } from "./comforts.js";
import { startCommandBox, suggest } from "./command.js";
import { answerWish, connect, loadIn, send, upload } from "./connection.js";
import { playCues } from "./cues.js";
import { dropUntrueToast, hideToast, showForm, toast } from "./dialogs.js";
import { $ } from "./dom.js";
import { unfold } from "./folding.js";
import { boardToFollow, inView, isAtWork, isLive, listed, mayPractise, threadOf, viewOf, viewOfTable } from "./following.js";
import { closeStaleImage } from "./images.js";
import { afterSleep, startAfresh } from "./leaving.js";
import { showMe } from "./me.js";
import { msg } from "./messages.js";
import { whileTurnLasts } from "./play.js";
import { isDoubleTap, once, whenUntouched } from "./presses.js";
import { drawProjector, project, projected } from "./projector.js";
import { lessHandButtons } from "./reader.js";
import { drawScreen, wordsOf } from "./screen.js";
import { startSignIn, refuseEntry, showRoomName } from "./sign-in.js";
import { afterTaps, dropTaps, inTurn, nextTap, startWaiting } from "./taps.js";
import { drawRoom } from "./view.js";
import { say } from "./voice.js";

const NEWS_SECONDS = 120;
const CALL_SECONDS = 30;
const OFFLINE = msg("The room is out of reach just now, so that was not sent. Try again in a moment.");
const CLASS_FIRST = msg("Finish the game that your teacher set first. Your own game will wait for you.");

const state = {
  projector: new URLSearchParams(location.search).has("projector"),
  projection: null, // what the teacher has put on it
  user: null, // your id
  you: null,
  members: null, // the room's code and its people, which only a teacher is sent
  boards: new Map(),
  keys: null,
  known: new Set(), // the ids of the boards that have been listed
  view: null, // see following.js
  lookingAt: null, // the thread that the room has been told of, on this connection
  choseToPractise: false, // the last thing that you did was not part of the teacher's activity
  browsing: false, // looking at the first page, not at a board
  toDo: null, // your homework, if you are a pupil
  reminder: null,
  sheet: null, // the homework or practice that you have open on the first page
  wasCalledAway: false, // a game has taken the page since your last request
  table: null, // your own
  hand: null,
  ownScreen: null, // your hand, or your result at a table that has finished
  extras: [], // buttons that your last move added to your hand
  reply: null,
  lastRequest: null,
  refused: null, // the request that was last turned down, unless you have sent the same form since
  notice: null, // something long for everybody, such as a debrief
  news: [],
};

// The room sends a board's new drawings only to its players and to the pages that are looking at it.
function sayWhereLooking() {
  const thread = threadOf(state.view);
  if (thread !== state.lookingAt && send({ kind: "look", text: "", thread })) state.lookingAt = thread;
}

function draw() {
  if (!state.you || !state.keys) return;
  sayWhereLooking();
  for (const id of ["room", "tools", "command"]) $(id).hidden = false;
  whenUntouched(() => {
    dropUntrueToast();
    (state.projector ? drawProjector : drawRoom)(state, actions);
    playCues();
    closeStaleImage();
  });
}

function reveal(id) {
  draw();
  if ($(id).hidden) return;
  if (document.activeElement.closest(`#${id} .draft`)) return; // an answer is being put together in it
  $(id).focus({ preventScroll: true });
  $(id).scrollIntoView({ block: "nearest" });
}

// Go to a game. Homework needs no saving, so it is simply put away.
function callTo(view) {
  Object.assign(state, { view, browsing: false, sheet: null, wasCalledAway: true });
}

function openSheet(sheet) {
  // The reply to an answer can arrive just after a lesson has begun.
  if (state.wasCalledAway) return;
  const isDraft = state.sheet && sheet.blocks.some((block) => block.role === "draft" && block.meaning.keys.length);
  Object.assign(state, { sheet, browsing: true });
  if (isDraft) return;
  draw();
  scrollTo(0, 0);
  ($("sheet").querySelector("input") ?? $("sheet")).focus({ preventScroll: true });
}

const isGroupCommand = ({ kind, text }) => kind === "type" && /^\/?(class|tournament) /.test(text);

async function submit(request, file) {
  hideToast();
  Object.assign(state, { reply: null, extras: [], wasCalledAway: false });
  request = { thread: threadOf(state.view), ...request };
  state.lastRequest = request;
  state.choseToPractise = state.boards.get(request.board)?.practice ?? !isGroupCommand(request);
  if (file) return (await upload(request, file)).forEach(receive);
  if (!send(request)) throw new Error(OFFLINE);
  startWaiting();
}

const actions = {
  complain: (error) => toast(error.message),
  complete: (text) => send({ kind: "complete", text, thread: threadOf(state.view) }),
  type: (text, file) => submit({ kind: "type", text }, file),
  pick: once((text, values) => {
    if (!state.table?.assigned) actions.go(null);
    state.browsing = false;
    submit({ kind: "type", text, values, thread: null }).catch(actions.complain);
  }),
  onSheet: () => actions.on("", () => state.sheet),
  on(board = "", current = () => (board ? state.boards.get(board)?.screen : state.hand)) {
    const pressAtOnce = (text, values) => submit({ kind: "press", text, values, board }).catch(actions.complain);
    // A draft's buttons change with each press, so this one is looked for once the last has been answered.
    const pressOption = (option) => {
      const screen = current();
      const isDraft = screen?.blocks.some((block) => block.role === "draft");
      const control = isDraft && screen.controls.find((each) => each.option === option);
      if (control) pressAtOnce(control.id);
    };
    return {
      go: actions.go,
      press: once((text, values) => afterTaps(() => pressAtOnce(text, values))),
      pressAtOnce,
      addToDraft(option) {
        const question = current()?.blocks.filter((block) => block.role === "question");
        if (!isDoubleTap(JSON.stringify([question, option]))) inTurn(() => pressOption(option));
      },
    };
  },
  go(view) {
    callTo(view);
    draw();
  },
  close(card) {
    state[card] = null;
    draw();
  },
};

function followOpened() {
  const opened = listed(state).filter((board) => !state.known.has(board.id));
  for (const board of opened) state.known.add(board.id);
  if (opened.some((board) => viewOf(board) === null)) state.notice = null;
  const { follow, waiting } = boardToFollow(opened, state);
  if (waiting && state.choseToPractise) toast(CLASS_FIRST);
  if (!follow) return;
  callTo(viewOf(follow));
  // Whatever they were reading would lie over the Join button. A host's reply may be about the new game.
  if (!follow.practice && !follow.leads) state.reply = null;
  state.choseToPractise = follow.practice;
}

// Take away whatever is lying over the stage.
function uncover() {
  Object.assign(state, { reply: null, notice: null });
  hideToast();
}

// Say whether a teacher's game that you are in has begun, or has moved on to another question.
function asksAfresh(before, board) {
  const moves = (each) => each?.screen.controls.filter((control) => control.move).map(({ id }) => id).join();
  if (!board.mine || board.practice || board.status !== "playing") return false;
  return before?.status !== "playing" || Boolean(board.stage && moves(board) && moves(board) !== moves(before));
}

// A tournament's result has been corrected, and your last reply may still tell the old one.
function redrawReply() {
  if (!state.reply?.again) return;
  send({ kind: "press", text: state.reply.again });
  state.reply = null;
}

// What to do with each kind of frame that the room sends.
const frames = {
  hello({ room, user, games, address, now }) {
    // Somebody else has signed in from another tab, and must not find the last person's things in this one.
    if (state.user && state.user !== user) return startAfresh();
    Object.assign(state, { room, user, games, address, lookingAt: null });
    setClock(now);
    restoreComforts(state.projector ? "projector" : user);
    showRoomName(room);
    $("offline").hidden = true;
  },
  language: ({ tag }) => loadIn(tag),
  you(you) {
    state.you = you;
    if (you.teacher) state.toDo = null;
    else state.members = null;
  },
  door: (members) => (state.members = members),
  board(board) {
    const before = state.boards.get(board.key);
    const { scene } = board.screen;
    // A sprite that has not changed comes as its index in the last frame.
    if (scene) scene.sprites = scene.sprites.map((each) => (typeof each === "number" ? before.screen.scene.sprites[each] : each));
    state.boards.set(board.key, board);
    if (before?.id === board.id && JSON.stringify(before.rulings) !== JSON.stringify(board.rulings)) redrawReply();
    if (asksAfresh(before, board)) {
      if (state.sheet) callTo(viewOf(board));
      if (board.stage?.seated) uncover();
    }
    // A new game can have the key of the one before it, and then no new list follows.
    if (state.keys?.includes(board.key)) followOpened();
  },
  wall({ keys }) {
    state.keys = keys;
    for (const key of state.boards.keys()) if (!keys.includes(key)) state.boards.delete(key);
    if (!inView(state).length) state.view = null;
    followOpened();
  },
  own({ table, hand }) {
    const view = table && viewOfTable(table);
    const moved = table && (!state.table || view !== viewOfTable(state.table));
    // It is due when it first has something to press, and not again for each question of the same game.
    const wasDue = state.hand?.controls.length > 0 && state.hand.subject?.id === hand?.subject?.id;
    const due = hand?.controls.length > 0 && !wasDue;
    Object.assign(state, { table, hand: table && hand, ownScreen: hand });
    if (!table) state.extras = [];
    if (!table || (!moved && !due)) return;
    if (!table.assigned && !mayPractise(state)) return;
    callTo(view);
    state.reply = null;
    draw();
    scrollTo(0, 0);
    if (due && !document.activeElement.closest("input, dialog")) reveal("hand");
  },
  todo(toDo) {
    // Somebody who comes in after the lesson starts at their homework, and not at what is left of its last game.
    if (!state.toDo && toDo.owed && !inView(state).some(isLive) && !state.table) state.browsing = true;
    state.toDo = toDo;
    if (!toDo.owed) state.reminder = null;
  },
  direct({ screen }) {
    state.reminder = screen;
    // In a lesson it waits on the first page.
    const isInLesson = isAtWork(state) || !mayPractise({ ...state, choseToPractise: false });
    if (!$("to-do").hidden) say(wordsOf(screen));
    else if (!isInLesson && !state.sheet) toast(drawScreen(screen, actions.on()), CALL_SECONDS);
  },
  projection: (frame) => project(state, frame),
  go: ({ thread }) => actions.go(thread),
  aside({ screen }) {
    state.extras = lessHandButtons(screen.controls);
    if (state.table) actions.go(viewOfTable(state.table));
    if (screen.blocks.length) toast(drawScreen({ ...screen, controls: [] }, actions.on()), undefined, whileTurnLasts(state));
    else if (state.hand) {
      if (state.lastRequest?.text.trim() === "/hand" && !state.hand.controls.length) unfold();
      reveal("hand");
    }
  },
  reply(reply) {
    const hasMenu = reply.screen.controls.some((control) => control.kind === "menu"); // which takes time to read
    if (!reply.ok && reply.screen.blocks.length === 1 && !hasMenu) {
      return toast(drawScreen(reply.screen, actions.on()), CALL_SECONDS, whileTurnLasts(state));
    }
    if (reply.screen.subject?.alone) return openSheet(reply.screen);
    const isRemark = reply.screen.blocks.length === 1 && !reply.screen.controls.length && !reply.files.length;
    if (isRemark && document.body.classList.contains("staged")) return toast(drawScreen(reply.screen, actions.on()));
    state.reply = reply;
    say(wordsOf(reply.screen));
    reveal("reply");
  },
  form(form) {
    // If it was refused, it opens again with what was typed.
    const typed = (state.refused?.text === form.id && state.refused.values) || {};
    const fields = form.fields.map((field) => ({ ...field, value: typed[field.name] ?? field.value }));
    showForm({ ...form, fields }, (values, file) => {
      state.refused = null;
      return submit({ kind: "press", text: form.id, values, board: form.board }, file);
    });
  },
  call({ screen, thread }) {
    const atThatTable = thread === threadOf(state.view) && !state.browsing;
    const controls = atThatTable ? lessHandButtons(screen.controls) : screen.controls;
    const isReminder = state.table?.turn && screen.controls.some((control) => control.shows_hand);
    toast(drawScreen({ ...screen, controls }, actions.on()), CALL_SECONDS, isReminder ? whileTurnLasts(state) : undefined);
  },
  news(item) {
    if (item.screen.blocks.length > 1) {
      Object.assign(state, { notice: item.screen, browsing: Boolean(state.sheet) });
      return say(wordsOf(item.screen));
    }
    state.news.push(item);
    if (item.thread === threadOf(state.view)) say(wordsOf(item.screen));
    setTimeout(() => {
      state.news = state.news.filter((other) => other !== item);
      draw();
    }, NEWS_SECONDS * 1000);
  },
  // Somebody's name has been changed or removed, and may be in any of these.
  clear() {
    Object.assign(state, { news: [], notice: null });
    $("spoken").replaceChildren();
  },
  suggestions(frame) {
    answerWish(frame);
    suggest(frame);
  },
  refused: ({ text }) => toast(text),
  done: nextTap,
};

function receive(frame) {
  if (frame.ok === false) state.refused = state.lastRequest;
  frames[frame.kind](frame);
  draw();
}

function enterRoom() {
  afterSleep(() => state.you?.teacher || startAfresh());
  connect({ looks: "", reuses: "", ...(state.projector && { projector: "" }) }, {
    frame: receive,
    lost() {
      $("offline").hidden = false;
      dropTaps();
    },
    signedOut() {
      // A browser that keeps no cookies would otherwise go round and round.
      if (!state.you) return refuseEntry();
      // Loading afresh leaves nothing of theirs on the page, unless a teacher is reading their new link.
      if (state.you.teacher && $("dialog").open) return $("dialog").addEventListener("close", () => $("dialog").open || location.reload());
      startAfresh();
    },
  });
}

document.body.classList.toggle("projector", state.projector);
startCommandBox(actions);
$("me").addEventListener("click", () => showMe(state, actions));
$("invite").addEventListener("click", () => $("people").showModal());
$("teaching").addEventListener("click", ({ target }) => target.value && actions.pick(target.value));
$("games").addEventListener("click", () => {
  Object.assign(state, { browsing: Boolean(state.sheet) || !state.browsing, reply: null, sheet: null });
  draw();
});
startComforts(() => (state.projector ? projected() : inView(state).map((board) => board.screen)).flatMap(wordsOf));
startSignIn(enterRoom);
