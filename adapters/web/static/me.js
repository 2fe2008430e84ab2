// The menu under your own name.

import { post } from "./connection.js";
import { showDialog, showForm } from "./dialogs.js";
import { $, button, el } from "./dom.js";

// Each has a label and a command, and a question if it cannot be undone.
const TEACHING = [
  ["Ring the bell", "/class bell 0"],
  ["Pause the class", "/class pause"],
  ["Resume the class", "/class resume"],
  ["End the class", "/class end", "Every game stops as it stands. To let each table finish its round, ring the bell instead."],
  ["End the game in view", "/table end", "It stops with no result."],
];
const LEAVING = ["Leave my game", "/table quit", "You cannot come back to it."];

export function showMe(state, actions) {
  const command = ([label, text, intro]) =>
    button(label, "plain", () => {
      $("dialog").close();
      if (!intro) return actions.type(text).catch(actions.complain);
      showForm({ title: `${label}?`, intro, verb: `Yes, ${label.toLowerCase()}`, tone: "danger" }, () => actions.type(text));
    });
  const signOut = () => post("leave").then(() => location.reload(), actions.complain);
  const advice = state.you.teacher
    ? "Sign out before a pupil uses this device. You will need your link to come back."
    : "If you sign out, you will need your card or a seat code from your teacher to come back as yourself.";
  showDialog(
    state.you.name,
    el("div", { class: "controls" }, command(["Help", "/recess help"]), state.table && command(LEAVING), button("Sign out", "danger", signOut)),
    state.you.teacher && el("div", { class: "controls" }, TEACHING.map(command)),
    el("p", { class: "note" }, advice),
  );
}
