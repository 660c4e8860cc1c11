"use strict";
const served = new Map();
let clockError = 0;
let tag = "";

function twoDigits(number) {
  return String(number).padStart(2, "0");
}

function tick() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const seconds = Math.max(0, Math.ceil((clock.dataset.until - Date.now() - clockError) / 1000));
    const time = Math.floor(seconds / 3600) + ":" + twoDigits(Math.floor(seconds / 60) % 60) + ":" + twoDigits(seconds % 60);
    clock.textContent = clock.dataset.before + time + clock.dataset.after;
  }
}

function replacePart(old, part) {
  const scrolled = [...old.querySelectorAll(".card")].map(card => card.scrollLeft);
  old.replaceWith(part);
  part.querySelectorAll(".card").forEach((card, i) => { card.scrollLeft = scrolled[i] || 0; });
}

function update(text) {
  const parts = [...new DOMParser().parseFromString(text, "text/html").querySelectorAll(".live")];
  if (parts.some(part => !served.has(part.id))) {
    location.reload();
    return;
  }
  for (const part of parts) {
    if (served.get(part.id) !== part.outerHTML) {
      served.set(part.id, part.outerHTML);
      replacePart(document.getElementById(part.id), part);
    }
  }
  tick();
}

async function askOnce() {
  const answer = await fetch(location.pathname + "?after=" + encodeURIComponent(tag), { cache: "no-store" });
  if (!answer.ok) {
    throw new Error(answer.statusText);
  }
  clockError = answer.headers.get("X-Time") - Date.now();
  tag = answer.headers.get("ETag");
  if (answer.status === 200) {
    update(await answer.text());
  }
}

async function follow() {
  const offline = document.getElementById("offline");
  for (;;) {
    offline.hidden = await askOnce().then(() => true, () => false);
    if (!offline.hidden) {
      tag = "";
      await new Promise(resolve => setTimeout(resolve, 2000));
    }
  }
}

for (const part of document.querySelectorAll(".live")) {
  served.set(part.id, part.outerHTML);
}
tick();
setInterval(tick, 250);
follow();
