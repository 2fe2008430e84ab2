// Keeping a double tap, or a tap meant for a button that has just gone, from pressing whatever is there instead.

const HOLD = 600; // milliseconds; a child's double tap can take half a second
const MOST_REMEMBERED = 2000;

const firstDrawn = new Map(); // by control id
let heldUntil = 0;
let timer;

// While a node has the class "held", a pointer passes through it.
export function holdFor(node, milliseconds = HOLD) {
  if (milliseconds <= 0) return node;
  node.classList.add("held");
  setTimeout(() => node.classList.remove("held"), milliseconds);
  return node;
}

// Hold a control for its first moment on the page. Drawing the same one again does not hold it again.
export function holdIfNew(node, id) {
  if (!firstDrawn.has(id)) firstDrawn.set(id, performance.now());
  if (firstDrawn.size > MOST_REMEMBERED) firstDrawn.delete(firstDrawn.keys().next().value);
  return holdFor(node, firstDrawn.get(id) + HOLD - performance.now());
}

// Hold every control, since the answer to a press may move any of them under the same finger.
export function holdAll() {
  heldUntil = performance.now() + HOLD;
  document.body.classList.add("pressed");
  clearTimeout(timer);
  timer = setTimeout(releaseAll, HOLD);
}

export function releaseAll() {
  heldUntil = 0;
  document.body.classList.remove("pressed");
}

// Wrap what a control does, so that a second press within the moment does nothing, even from a keyboard.
export function once(act) {
  return (...given) => {
    if (performance.now() < heldUntil) return;
    holdAll();
    act(...given);
  };
}
