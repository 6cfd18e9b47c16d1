// The hall screen: deals each table into screenfuls at the largest type that fits, and turns the pages.

import { keepLive } from "./public-live.js";

const ROW_EM = 1.5; // These three are as in public.css.
const HEAD_EM = 0.9;
const GAP_EM = 1.2;
const MOST_ROWS = 18; // In a column. With more, the back of the hall cannot read them.
const FEWEST_ROWS = 5; // A shorter list is set no larger than one of this many rows.
const ROOMIEST_EM = 2.6; // Rows grow to this height where the width of the screen holds the type back.
const MOST_COLUMNS = 3;
const MEASURED_AT_PX = 20;
const WIDEST = 1.4; // A table grows to this times the width that it needs.
const NARROWEST = 0.5;
const PAGE_MS = 12000;
const IDLE_MS = 4000;
const ZERO_STAYS_S = 300;
const SOON_S = 300;

const [stage, slides, countdown, hold] = ["stage", "slides", "countdown", "hold"].map((id) =>
  document.getElementById(id),
);
let pages = [];
let current = 0;
let turning;
let serverAheadMs = 0; // The projector's computer may have the wrong time.

function showOnStage(slide, tables, size) {
  document.getElementById("caption").replaceChildren(slide.querySelector("h2").cloneNode(true));
  stage.style.fontSize = `${size}px`;
  stage.replaceChildren(...tables);
  return stage;
}

// A long name is narrowed rather than cut short, since two siblings may differ only at the end.
function squeezeLongNames() {
  const long = [...stage.querySelectorAll("tbody .name")].filter(
    (cell) => cell.scrollWidth > cell.clientWidth,
  );
  for (const cell of long.filter((each) => !each.querySelector(".squeezed"))) {
    const words = Object.assign(document.createElement("span"), { className: "squeezed" });
    words.append(...cell.childNodes);
    cell.append(words);
    const room = cell.clientWidth - 2 * parseFloat(getComputedStyle(cell).paddingLeft);
    words.style.transform = `scaleX(${Math.max(room / words.offsetWidth, NARROWEST)})`;
  }
}

// The width that each column wants, in em, and the room under this slide's heading.
function measure(slide, table) {
  const copy = table.cloneNode(true);
  copy.classList.add("measured");
  const { clientWidth: width, clientHeight: height } = showOnStage(slide, [copy], MEASURED_AT_PX);
  const widths = [...copy.rows[0].cells].map(
    (cell) => cell.getBoundingClientRect().width / MEASURED_AT_PX + 0.1,
  );
  return { widths, width, height };
}

// The fewest pages, and among those the largest type.
function fit(count, { widths, width, height }) {
  const wanted = widths.reduce((sum, each) => sum + each);
  const sizeFor = (rows) => height / (rows * ROW_EM + HEAD_EM + 0.2);
  const layouts = [];
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    const widest = width / (columns * wanted + (columns - 1) * GAP_EM);
    if (columns > 1 && widest < sizeFor(MOST_ROWS)) break;
    const room = Math.max(MOST_ROWS, Math.floor((height / widest - HEAD_EM - 0.2) / ROW_EM));
    const screens = Math.ceil(count / (columns * room));
    const rows = Math.ceil(count / (screens * columns));
    const size = Math.min(widest, sizeFor(Math.max(rows, FEWEST_ROWS)));
    const rowEm = Math.min((height / size - HEAD_EM - 0.2) / rows, ROOMIEST_EM);
    layouts.push({ columns, rows, screens, size, rowEm });
  }
  return layouts.sort((one, other) => one.screens - other.screens || other.size - one.size)[0];
}

function column(table, rows, widths, rowEm) {
  const part = table.cloneNode(false);
  part.style.setProperty("--row", `${rowEm}em`);
  const total = widths.reduce((sum, each) => sum + each);
  part.style.maxWidth = `${total * WIDEST}em`;
  const group = part.appendChild(document.createElement("colgroup"));
  for (const width of widths)
    group.appendChild(document.createElement("col")).style.width = `${(100 * width) / total}%`;
  part.append(table.tHead.cloneNode(true));
  part.createTBody().append(...rows.map((row) => row.cloneNode(true)));
  return part;
}

function pagesOf(slide) {
  const table = slide.querySelector("table");
  if (!table) return [{ slide, part: 0, tables: [], size: MEASURED_AT_PX }];
  const [all, room] = [[...table.tBodies[0].rows], measure(slide, table)];
  const { columns, rows, size, rowEm } = fit(all.length, room);
  const made = [];
  while (all.length) {
    const tables = [];
    while (all.length && tables.length < columns)
      tables.push(column(table, all.splice(0, rows), room.widths, rowEm));
    made.push({ slide, part: made.length, tables, size });
  }
  return made;
}

function show(index) {
  if (!pages.length) return;
  current = (index + pages.length) % pages.length;
  const { slide, tables, size } = pages[current];
  showOnStage(slide, tables, size);
  squeezeLongNames();
  document.getElementById("page").textContent = `${current + 1} / ${pages.length}`;
}

function turnTo(index) {
  show(index);
  clearTimeout(turning);
  turning = setTimeout(
    () => turnTo(current + (hold.getAttribute("aria-pressed") === "true" ? 0 : 1)),
    PAGE_MS,
  );
}

const seatings = () => [...slides.children].map((slide) => slide.dataset.seating);
let seated = seatings();

// Stays on the page that is up, unless a round has been published or changed: that is shown at once.
function deal() {
  const [before, known] = [pages[current], seated];
  tick();
  pages = [...slides.children].flatMap(pagesOf);
  seated = seatings();
  const news = pages.findIndex(
    ({ slide }) => slide.dataset.seating && !known.includes(slide.dataset.seating),
  );
  const same = pages.findIndex(
    ({ slide, part }) => slide === before?.slide && part === before.part,
  );
  if (news < 0 && same >= 0) show(same);
  else turnTo(Math.max(news, 0));
}

// Returns whether the countdown came or went, which changes the room for the tables.
function tick() {
  const left = Math.ceil(Number(slides.dataset.countdown) - (Date.now() + serverAheadMs) / 1000);
  const [wasHidden, seconds] = [countdown.hidden, Math.max(left, 0)];
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const minutes =
    seconds < 3600
      ? Math.floor(seconds / 60)
      : `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}`;
  countdown.hidden = !(left > -ZERO_STAYS_S);
  countdown.textContent = countdown.hidden ? "" : `${minutes}:${two(seconds % 60)}`;
  countdown.classList.toggle("soon", left <= SOON_S);
  return wasHidden !== countdown.hidden;
}

let resting;
function stir() {
  document.body.classList.remove("idle");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
}

const stayAwake = () => navigator.wakeLock?.request().catch(() => {}); // Offered on https and on localhost only.

for (const button of document.querySelectorAll("[data-turn]")) {
  button.addEventListener("click", () => turnTo(current + Number(button.dataset.turn)));
}
hold.addEventListener("click", () =>
  hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") !== "true"),
);
document.getElementById("fullscreen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
document.addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[key];
  if (step) turnTo(current + step);
});
document.addEventListener("pointermove", stir);
document.addEventListener("pointerdown", stir);
document.addEventListener("visibilitychange", stayAwake);
document.fonts.addEventListener("loadingdone", deal);
addEventListener("resize", deal);

document.body.classList.add("paged");
stage.hidden = document.getElementById("controls").hidden = false;
deal();
stir();
stayAwake();
setInterval(() => tick() && deal(), 250);
keepLive({
  everyMs: 3000,
  answered(changed, response) {
    const ahead = Date.parse(response.headers.get("Date")) + 500 - Date.now();
    if (Math.abs(ahead - serverAheadMs) > 2000) serverAheadMs = ahead; // The header has whole seconds only.
    if (changed || !pages.length) deal();
  },
  gone() {
    // Nobody is there to reload an error page, so the screen empties and goes on asking.
    stage.replaceChildren();
    document.getElementById("caption").replaceChildren();
    clearTimeout(turning);
    pages = [];
    document.getElementById("stale").hidden = false;
  },
});
