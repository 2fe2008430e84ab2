// Signing in: finding which room this page belongs to, and who is at the device, before anything else is shown.

import { belongTo, post } from "./connection.js";
import { $, button, el, whileBusy } from "./dom.js";
import { msg } from "./messages.js";
import { picturePad } from "./pad.js";
import { holdAll } from "./presses.js";

let options = {}; // what the room last said about how to sign in
let enterRoom;

// `entered()` is called once somebody is signed in.
export async function startSignIn(entered) {
  enterRoom = entered;
  // A link's secret is in its fragment, which is never sent to a proxy, and it leaves the address bar at once.
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  $("join").elements.code.value = link.code ?? "";
  $("join").addEventListener("submit", whileBusy(join));
  try {
    if (link.teacher !== undefined) await enter({ ticket: link.teacher });
    else await recognise(link);
  } catch (error) {
    showForm(error.message);
    // A reload while the room is starting again should not need another by hand.
    if (error.passing) retryLater(link);
  }
}

function retryLater(link) {
  setTimeout(async () => {
    const back = await post("who").then(() => true, () => false);
    if (!back) return retryLater(link);
    location.hash = new URLSearchParams(link);
    location.reload();
  }, 2000);
}

async function fetchOptions(credentials) {
  options = await post("who", credentials);
  if (!options.room) return;
  belongTo(options.room.key);
  showRoomName(options.room.name);
}

export function showRoomName(name) {
  $("wordmark").textContent = name;
  document.title = `${name} - Recess`;
}

async function recognise({ code, card }) {
  await fetchOptions({ code, card });
  const { last } = options;
  if (options.card && !(last?.sure && last.id === options.card.id)) return askForPictures(options.card);
  if (!last) return showForm();
  // A pupil's link, on a device where a teacher is signed in, has probably been opened by a pupil.
  if (last.sure && !(last.teacher && (code || card))) return enterRoom();
  askIfStill(last);
}

async function enter(credentials) {
  const { room } = await post("enter", credentials);
  belongTo(room);
  show(null);
  holdAll(); // the second half of a double tap on Join would land on the room
  enterRoom();
}

async function join() {
  const credentials = Object.fromEntries(new FormData($("join")));
  try {
    await enter(credentials);
  } catch (error) {
    const taken = error.status === 409;
    if (taken) await fetchOptions(credentials).catch(() => (options.card = null));
    if (taken && options.card) askForPictures(options.card);
    else if (taken && options.last && sameName(options.last.name, credentials.nickname)) askIfStill(options.last);
    else showForm(error.message);
  }
}

const sameName = (one, other) => one.localeCompare(other.trim(), undefined, { sensitivity: "accent" }) === 0;

function show(id) {
  for (const card of ["join", "check"]) $(card).hidden = card !== id;
}

function showForm(problem = "") {
  const { code, nickname } = $("join").elements;
  show("join");
  $("join-problem").textContent = problem;
  (code.value ? nickname : code).focus();
}

export const refuseEntry = () =>
  showForm(msg("You are not signed in. Check that this browser allows cookies, then join again."));

function showCheck(title, ...content) {
  $("check").replaceChildren(el("h2", { id: "check-title" }, title), ...content);
  show("check");
  $("check").focus();
}

function somebodyElse() {
  $("join").elements.nickname.value = "";
  showForm();
}

function askIfStill(last) {
  const yes = async () => {
    if (last.pictures) return askForPictures(last);
    // The gap may have begun since the question was asked, and then pictures are needed after all.
    await enter({ resume: true }).catch(() => location.reload());
  };
  showCheck(
    msg("Are you {name}?", { name: last.name }),
    button(msg("Yes, I am {name}", { name: last.name }), "plain", whileBusy(yes)),
    button(msg("No, I am somebody else"), "plain", somebodyElse),
  );
}

function askForPictures({ id, name }) {
  showCheck(
    msg("Hello, {name}!", { name }),
    el("p", {}, msg("Tap the pictures on your card, in order.")),
    picturePad(options, (pictures) => enter({ card: id, pictures })),
    button(msg("I am not {name}", { name }), "minor", somebodyElse),
  );
}
