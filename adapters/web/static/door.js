// The door: finding which room this page belongs to, and who is at the device, before anything else is shown.

import { belongTo, post } from "./connection.js";
import { $, button, el, whileBusy } from "./dom.js";
import { picturePad } from "./pad.js";
import { holdAll } from "./presses.js";

let greeting = {};
let enterRoom;

// `entered()` is called once somebody is signed in.
export async function openDoor(entered) {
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

async function greet(offer) {
  greeting = await post("who", offer);
  if (!greeting.room) return;
  belongTo(greeting.room.key);
  showRoomName(greeting.room.name);
}

export function showRoomName(name) {
  $("wordmark").textContent = name;
  document.title = `${name} - Recess`;
}

async function recognise({ code, card }) {
  await greet({ code, card });
  const { last } = greeting;
  if (greeting.card && !(last?.sure && last.id === greeting.card.id)) return askForPictures(greeting.card);
  if (!last) return showForm();
  // A pupil's link, on a device where a teacher is signed in, has probably been opened by a pupil.
  if (last.sure && !(last.teacher && (code || card))) return enterRoom();
  askIfStill(last);
}

async function enter(offer) {
  const { room } = await post("enter", offer);
  belongTo(room);
  show(null);
  holdAll(); // the second half of a double tap on Join would land on the room
  enterRoom();
}

async function join() {
  const offer = Object.fromEntries(new FormData($("join")));
  try {
    await enter(offer);
  } catch (error) {
    const taken = error.status === 409;
    if (taken) await greet(offer).catch(() => (greeting.card = null));
    if (taken && greeting.card) askForPictures(greeting.card);
    else if (taken && greeting.last && sameName(greeting.last.name, offer.nickname)) askIfStill(greeting.last);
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

export const refuseEntry = () => showForm("You are not signed in. Check that this browser allows cookies, then join again.");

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
    `Are you ${last.name}?`,
    button(`Yes, I am ${last.name}`, "plain", whileBusy(yes)),
    button("No, I am somebody else", "plain", somebodyElse),
  );
}

function askForPictures({ id, name }) {
  showCheck(
    `Hello, ${name}!`,
    el("p", {}, "Tap the pictures on your card, in order."),
    picturePad(greeting, (pictures) => enter({ card: id, pictures })),
    button(`I am not ${name}`, "minor", somebodyElse),
  );
}
