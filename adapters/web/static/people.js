// The teacher's side of the door: the code, and the pupils who have used it.

import { allCards, oneCard, shortAddress } from "./cards.js";
import { inRoom, order } from "./connection.js";
import { complain, showDialog, showForm } from "./dialogs.js";
import { $, button, closer, el, fill } from "./dom.js";
import { rename, row, teachersList } from "./teachers.js";

const onlyHere = (address) => /^https?:\/\/(localhost|127\.|\[::1\])/.test(address);

export function invitation({ code, locked, pupils }, address) {
  const here = pupils.filter((pupil) => pupil.here).length;
  return el(
    "div",
    { class: "invitation" },
    el("img", { src: inRoom("code.svg", { code }), alt: "A QR code that opens this room", width: 132, height: 132 }),
    el(
      "div",
      {},
      el("p", {}, "Pupils go to ", el("strong", {}, shortAddress(address)), " and type"),
      el("p", { class: "code" }, code),
      el("p", { class: "note" }, `${here || "No"} ${here === 1 ? "pupil is" : "pupils are"} here.`, locked && " The room is locked."),
    ),
    onlyHere(address) &&
      el("p", { class: "note desk" }, "Only this computer can open that address. To let other devices in, set RECESS_HOST to its network address."),
  );
}

async function moveSeat({ id, name }) {
  const { code } = await order("seat", { pupil: id });
  showDialog(
    `A seat code for ${name}`,
    el("p", {}, "On the new device, type this in place of the room code. It works once, for ten minutes, and signs the old device out."),
    el("p", { class: "code" }, code),
  );
}

function remove({ id, name }) {
  const intro =
    "They leave every game, class and tournament, and their name comes off the boards. Their marks stay." +
    " Lock the room or change its code to keep them out.";
  showForm({ title: `Remove ${name}?`, intro, verb: "Remove", tone: "danger" }, () => order("remove", { pupil: id }));
}

function merge(pupils) {
  const options = pupils.map(({ id, name }) => ({ value: id, label: name }));
  const intro = "For a pupil who has joined twice. The marks of both are kept under one name. This cannot be undone.";
  const fields = [
    { name: "into", label: "The name to keep", required: true, options },
    { name: "pupil", label: "The spare name", required: true, options },
  ];
  showForm({ title: "Merge two pupils", intro, fields, verb: "Yes, merge them", tone: "danger" }, (picked) => order("merge", picked));
}

function lockedCards(pupils) {
  const names = new Intl.ListFormat("en-GB").format(pupils.map((pupil) => pupil.name));
  return el(
    "div",
    { class: "stack warning" },
    el("p", {}, `Too many wrong pictures have been tried for ${names}.`),
    button("Unlock their cards", "primary", () => order("unlock cards").catch(complain)),
  );
}

export function drawPeople(state) {
  const { door, address, room } = state;
  const pupils = [...door.pupils].sort((a, b) => a.name.localeCompare(b.name));
  const locked = pupils.filter(({ id }) => door.locked_cards.includes(id));
  const line = (pupil) => {
    const notes = [!pupil.here && "away", door.without_cards.includes(pupil.id) && "no card"];
    return row(pupil, notes.filter(Boolean).join(", "), [
      ["Card", () => oneCard(pupil, state)],
      ["Seat code", () => moveSeat(pupil).catch(complain)],
      ["Rename", () => rename(pupil)],
      ["Remove", () => remove(pupil)],
    ]);
  };
  $("invite").textContent = locked.length > 0 ? `Pupils (${locked.length} locked)` : "Pupils";
  $("invite").classList.toggle("attention", locked.length > 0);
  fill($("people"), door, () => [
    el("h2", { id: "people-title" }, `Pupils in ${room}`),
    closer(() => $("people").close()),
    locked.length > 0 && lockedCards(locked),
    invitation(door, address),
    el(
      "div",
      { class: "controls small" },
      button(door.locked ? "Unlock the room" : "Lock the room", "plain", () => order(door.locked ? "unlock" : "lock").catch(complain)),
      button("New code", "plain", () => order("new code").catch(complain)),
      el("a", { class: "file", href: inRoom("", { projector: "" }), target: "_blank" }, "Projector view"),
      pupils.length > 0 && button("Sign-in cards", "plain", () => allCards(state)),
      pupils.length > 1 && button("Merge two pupils", "plain", () => merge(pupils)),
    ),
    el("ul", { class: "pupils" }, pupils.map(line)),
    teachersList(state),
  ]);
}
