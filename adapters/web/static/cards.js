// Pupils' sign-in cards, on the screen and on paper.

import { inRoom, order } from "./connection.js";
import { complain, showDialog, showForm } from "./dialogs.js";
import { $, button, closer, el, icon } from "./dom.js";

export const shortAddress = (address) => address.replace(/^http:\/\/|\/$/g, "");

function card({ id, name, pictures }, { room, address }) {
  const picture = ([word, emoji], at) => el("li", {}, icon(emoji), `${at + 1} ${word}`);
  return el(
    "li",
    { class: "sign-in-card" },
    el("div", {}, el("h3", {}, name), el("p", {}, room), el("p", {}, shortAddress(address))),
    el("img", { src: inRoom("code.svg", { card: id }), alt: `A QR code for ${name}`, width: 100, height: 100 }),
    el("ol", {}, pictures.map(picture)),
    el("p", { class: "note" }, "Scan the square, or type the room code and your name. Then tap your pictures. Keep them secret!"),
  );
}

function showCards({ cards }, state) {
  const sheet = $("cards");
  cards.sort((a, b) => a.name.localeCompare(b.name));
  sheet.replaceChildren(
    el("h2", { id: "cards-title" }, "Sign-in cards"),
    closer(() => sheet.close()),
    el("div", { class: "controls small" }, button("Print", "primary", () => print())),
    el("ul", {}, cards.map((each) => card(each, state))),
  );
  sheet.onclose = () => sheet.open || sheet.replaceChildren();
  sheet.showModal();
}

// Asks first, because this may be on a projector, and because a pupil with a card has to use it.
export function allCards(state) {
  const intro =
    "Each card shows a pupil's secret pictures, so keep this off the projector." +
    " Once a pupil has a card, they need it on a new device and after a break.";
  showForm({ title: "Show everybody's cards?", intro, verb: "Yes, show the cards" }, async () => showCards(await order("cards"), state));
}

export function oneCard({ id, name }, state) {
  const show = (what) => () => {
    $("dialog").close();
    order(what, { pupil: id }).then((told) => showCards(told, state), complain);
  };
  showDialog(
    `${name}'s card`,
    el("p", {}, "If somebody else knows the pictures, give new ones. The old card stops working, and the pupil is signed out."),
    el("div", { class: "controls" }, button("Show the card", "primary", show("cards")), button("New pictures", "danger", show("new card"))),
  );
}
