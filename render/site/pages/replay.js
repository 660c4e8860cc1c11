// Draws a race that Pitwall has worked out. No rule of the race is here.
"use strict";
const byId = id => document.getElementById(id);
const race = JSON.parse(byId("race").textContent);
const canvas = byId("stage"), pen = canvas.getContext("2d"), slider = byId("step"), picker = byId("pick");
const color = name => getComputedStyle(document.body).getPropertyValue("--" + name);
const fieldColors = ["checkpoint", "booster", "bad"].map(color);
const view = { x: 0, y: 0, zoom: 1 };
const leastZoom = 1e-5, greatestZoom = 400;
let step = race.steps, playing = false;

const screenX = x => (x - view.x) * view.zoom + canvas.clientWidth / 2;
const screenY = y => (y - view.y) * view.zoom + canvas.clientHeight / 2;

// shownCars is all of them, or the picked one and the winner. The first lies on top.
function shownCars() {
  if (picker.value === "") return race.cars;
  const picked = race.cars[picker.value];
  return picked === race.cars[0] || !race.hasWinner ? [picked] : [picked, race.cars[0]];
}

// A car has a sample for every stride-th step, and one for its last.
function sampleAt(car) {
  if (step >= car.steps) return { index: car.x.length - 1, x: car.x.at(-1), y: car.y.at(-1), step: car.steps };
  const index = Math.floor(step / car.stride), from = index * car.stride;
  const part = (step - from) / (Math.min(from + car.stride, car.steps) - from);
  const between = values => values[index] + (values[index + 1] - values[index]) * part;
  return { index, x: between(car.x), y: between(car.y), step: from };
}

function drawFields(lead) {
  pen.font = "12px Inter, system-ui, sans-serif";
  pen.lineWidth = 1;
  race.fields.forEach(([x1, y1, x2, y2, kind], id) => {
    const width = Math.max(5, (x2 - x1) * view.zoom), height = Math.max(5, (y2 - y1) * view.zoom);
    const left = screenX((x1 + x2) / 2) - width / 2, top = screenY((y1 + y2) / 2) - height / 2;
    const collected = lead?.collected?.[id] >= 0 && lead.collected[id] <= step;
    pen.fillStyle = pen.strokeStyle = fieldColors[kind];
    pen.globalAlpha = collected ? 0.08 : 0.3;
    pen.fillRect(left, top, width, height);
    pen.globalAlpha = collected ? 0.6 : 1;
    pen.strokeRect(left, top, width, height);
    if (race.labels) pen.fillText(race.labels[id], left, top - 4);
  });
}

function drawRoute(car, width, dashes = []) {
  const now = sampleAt(car);
  pen.strokeStyle = car.color;
  pen.lineWidth = width;
  pen.lineJoin = pen.lineCap = "round";
  pen.beginPath();
  for (let i = 0; i <= now.index; i++) pen.lineTo(screenX(car.x[i]), screenY(car.y[i]));
  pen.lineTo(screenX(now.x), screenY(now.y));
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

function drawCar(car, radius) {
  const now = sampleAt(car);
  pen.beginPath();
  pen.arc(screenX(now.x), screenY(now.y), radius, 0, 2 * Math.PI);
  pen.fillStyle = car.color;
  pen.strokeStyle = color("ground");
  pen.lineWidth = 2;
  pen.fill();
  pen.stroke();
}

function draw() {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const cars = shownCars(), upwards = [...cars].reverse(), isPair = picker.value !== "" && cars.length === 2;
  drawFields(cars[0]);
  pen.globalAlpha = 1;
  // Beside a picked car the winner is dashed and on top, so that both show where they share a line.
  if (isPair) {
    drawRoute(cars[0], 5);
    drawRoute(cars[1], 2, [4, 7]);
  } else {
    for (const car of upwards) drawRoute(car, 2);
  }
  for (const car of upwards) drawCar(car, isPair && car === cars[0] ? 9 : 7);
  slider.value = step;
  const figures = cars.slice(0, isPair ? 2 : 1).map(car => {
    const now = sampleAt(car);
    const role = isPair && car === cars[1] ? " (the winner, dashed)" : "";
    return `${car.name}${role}: step ${now.step}, energy ${car.energy[now.index]}`;
  });
  byId("figures").value = figures.join("\n");
}

function fit() {
  const [x1, y1, x2, y2] = race.bounds, margin = 60;
  view.x = (x1 + x2) / 2;
  view.y = (y1 + y2) / 2;
  view.zoom = Math.min((canvas.clientWidth - margin) / Math.max(x2 - x1, 20), (canvas.clientHeight - margin) / Math.max(y2 - y1, 20));
  draw();
}

// zoom keeps the point in place that lies x and y from the middle.
function zoom(factor, x = 0, y = 0) {
  factor = Math.min(Math.max(view.zoom * factor, leastZoom), greatestZoom) / view.zoom;
  view.x += x / view.zoom * (1 - 1 / factor);
  view.y += y / view.zoom * (1 - 1 / factor);
  view.zoom *= factor;
  draw();
}

// pan moves the picture by some pixels.
function pan(x, y) {
  view.x -= x / view.zoom;
  view.y -= y / view.zoom;
  draw();
}
