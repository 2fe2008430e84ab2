// Taking somebody's things off the screen when the device may have changed hands.

const LONG_SLEEP = 5 * 60 * 1000; // the gap after which the room asks who you are

export function startAfresh() {
  document.body.hidden = true; // at once, since loading may be slow
  location.reload();
}

// A Chromebook wakes showing what it showed when its lid was shut, well before it is back on the network.
export function afterSleep(act) {
  let last = Date.now();
  setInterval(() => {
    const slept = Date.now() - last;
    last = Date.now();
    if (slept > LONG_SLEEP) act();
  }, 500);
}
