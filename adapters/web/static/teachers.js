// The room's teachers, each with a name and a link of their own.

import { order } from "./connection.js";
import { showDialog, showForm } from "./dialogs.js";
import { button, el } from "./dom.js";

const FIRST = "teacher"; // whose link Recess prints when it starts

const nameField = (label, value) => ({ name: "nickname", label, required: true, max_length: 24, value });

export const rename = ({ id, name }) =>
  showForm({ title: `Rename ${name}`, verb: "Rename", fields: [nameField("Nickname", name)] }, ({ nickname }) =>
    order("rename", { pupil: id, nickname }),
  );

export const row = (person, note, actions) =>
  el(
    "li",
    {},
    el("span", { class: "name" }, el("strong", {}, person.name), note && el("span", { class: "note" }, ` ${note}`)),
    actions.filter(Boolean).map(([label, act]) => button(label, "minor", act, { "aria-label": `${label}: ${person.name}` })),
  );

function showLink(title, ticket, address, note) {
  showDialog(title, el("p", { class: "link" }, `${address}#teacher=${ticket}`), el("p", { class: "note" }, note));
}

function add({ address }) {
  const intro = "They get a link of their own, so their games and private replies are not mixed up with yours.";
  showForm({ title: "Add a teacher", intro, verb: "Add", fields: [nameField("Name")] }, async ({ nickname }) => {
    const { ticket } = await order("add teacher", { nickname });
    showLink(`The link for ${nickname}`, ticket, address, "Whoever has this link is that teacher, so keep it from pupils.");
  });
}

function newLink({ id, name }, { address, user }) {
  const intro = "The old link stops working, and every other device that used it is signed out.";
  showForm({ title: `Change the link for ${name}?`, intro, verb: "Change it", tone: "danger" }, async () => {
    const { ticket } = await order("new link", { pupil: id });
    const note = id === FIRST ? "Recess also prints it each time it starts." : "Keep it safe: it is not shown again.";
    showLink(id === user ? "Your new link" : `The new link for ${name}`, ticket, address, note);
  });
}

const remove = ({ id, name }) =>
  showForm({ title: `Remove ${name}?`, intro: "Their link stops working.", verb: "Remove", tone: "danger" }, () =>
    order("remove", { pupil: id }),
  );

export function teachersList(state) {
  const line = (teacher) => {
    const other = teacher.id !== FIRST && teacher.id !== state.user;
    return row(teacher, teacher.id === state.user && "you", [
      ["Rename", () => rename(teacher)],
      other && ["New link", () => newLink(teacher, state)],
      other && ["Remove", () => remove(teacher)],
    ]);
  };
  const me = { id: state.user, name: state.you.name };
  return [
    el("h3", {}, "Teachers"),
    el("ul", { class: "pupils" }, state.door.teachers.map(line)),
    el(
      "div",
      { class: "controls small" },
      button("Add a teacher", "plain", () => add(state)),
      button("New teacher's link", "plain", () => newLink(me, state)),
    ),
  ];
}
