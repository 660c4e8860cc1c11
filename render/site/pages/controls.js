// The replay's buttons, keys and gestures, and the address that keeps the picked team and the step.
let frame;
function setPlaying(on) {
  playing = on;
  byId("play").textContent = on ? "Pause" : "Play";
  cancelAnimationFrame(frame);
  if (!on) return;
  if (step >= race.steps) step = 0;
  let last = performance.now();
  const advance = now => {
    step = Math.min(race.steps, step + Math.max(0, now - last) / 1000 * race.speed);
    last = now;
    draw();
    if (step < race.steps) frame = requestAnimationFrame(advance);
    else togglePlaying();
  };
  frame = requestAnimationFrame(advance);
}

function togglePlaying() {
  setPlaying(!playing);
  writeAddress();
}

function goTo(wanted) {
  setPlaying(false);
  step = Math.min(Math.max(wanted, 0), race.steps);
  draw();
}

function goBy(steps) {
  goTo(Math.floor(step) + steps);
  writeAddress();
}

function pick(index) {
  picker.value = index;
  [...byId("results").rows].forEach((row, i) => row.classList.toggle("picked", i === race.cars[index]?.row));
  draw();
}

function writeAddress() {
  const state = new URLSearchParams();
  if (picker.value !== "") state.set("team", race.cars[picker.value].name);
  if (step < race.steps && !playing) state.set("step", Math.floor(step));
  history.replaceState(null, "", "#" + state);
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  const index = race.cars.findIndex(car => car.name === state.get("team"));
  const wanted = parseInt(state.get("step"));
  pick(index < 0 ? "" : index);
  goTo(Number.isNaN(wanted) ? race.steps : wanted);
}

race.cars.forEach((car, i) => {
  picker.add(new Option(car.name, i));
  byId("results").rows[car.row].onclick = event => {
    if (event.target.closest("a")) return;
    pick(i);
    writeAddress();
  };
});
picker.onchange = () => { pick(picker.value); writeAddress(); };
slider.max = race.steps;
slider.oninput = () => goTo(Number(slider.value));
slider.onchange = writeAddress;
byId("play").onclick = togglePlaying;
byId("in").onclick = () => zoom(1.5);
byId("out").onclick = () => zoom(1 / 1.5);
byId("fit").onclick = fit;

// onKeys runs the action for a key, unless the browser's own shortcut is meant.
function onKeys(element, actions) {
  element.onkeydown = event => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
}
const panPixels = 60;
onKeys(canvas, {
  ArrowLeft: () => pan(panPixels, 0),
  ArrowRight: () => pan(-panPixels, 0),
  ArrowUp: () => pan(0, panPixels),
  ArrowDown: () => pan(0, -panPixels),
  "+": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  ",": () => goBy(-1),
  ".": () => goBy(1),
  " ": togglePlaying,
});
onKeys(slider, { ArrowLeft: () => goBy(-1), ArrowRight: () => goBy(1) });

function zoomAt(factor, clientX, clientY) {
  const box = canvas.getBoundingClientRect();
  zoom(factor, clientX - box.left - box.width / 2, clientY - box.top - box.height / 2);
}

// The zoom follows the distance scrolled, since a trackpad sends many small events. It sends a pinch with ctrlKey.
canvas.onwheel = event => {
  event.preventDefault();
  const pixelsPerNotch = 100, pixelsPerLine = 33, pinchGain = 5;
  let pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * pixelsPerLine;
  if (event.ctrlKey) pixels *= pinchGain;
  const notches = Math.min(Math.max(pixels / pixelsPerNotch, -1), 1);
  zoomAt(1.2 ** -notches, event.clientX, event.clientY);
};

// held has the last event of each pointer that is down. One drags, and two pinch.
const held = new Map();
const distance = (a, b) => Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
canvas.onpointerdown = event => {
  held.set(event.pointerId, event);
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointerup = canvas.onpointercancel = event => held.delete(event.pointerId);
canvas.onpointermove = event => {
  const before = held.get(event.pointerId);
  if (!before) return;
  held.set(event.pointerId, event);
  pan((event.clientX - before.clientX) / held.size, (event.clientY - before.clientY) / held.size);
  const other = [...held.values()].find(each => each !== event);
  if (!other) return;
  const factor = distance(event, other) / distance(before, other);
  zoomAt(factor, (event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2);
};

addEventListener("resize", draw);
addEventListener("hashchange", readAddress);
addEventListener("pageshow", readAddress);
fit();
