// People in the command box. It shows "@Mary Jo", and the room is sent her id, so no name is ever ambiguous.

const MENTION = /(?:<@[^>]+>|(?<=^|=)#[a-z0-9]+)$/; // the second kind is a guest, who has no account
const picked = new Map(); // from what the box shows to a mention

export const forgetMentions = () => picked.clear();
export const isPerson = (value) => MENTION.test(value);

// Give the text to put in the box for a suggestion.
export function shownAs(suggestion) {
  const { value } = suggestion;
  if (!isPerson(value)) return value;
  const [mention] = value.match(MENTION);
  const name = suggestion.name || suggestion.label;
  let shown = `@${name}`;
  for (let number = 2; picked.has(shown) && picked.get(shown) !== mention; number++) shown = `@${name} (${number})`;
  picked.set(shown, mention);
  return value.replace(MENTION, () => shown);
}

export function withMentions(text) {
  if (!picked.size) return text;
  // The longest first, so that "@Mary Jo" is not taken for "@Mary".
  const names = [...picked.keys()].sort((a, b) => b.length - a.length);
  const literal = (name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?:${names.map(literal).join("|")})(?=\\s|$)`, "g"), (shown) => picked.get(shown));
}
