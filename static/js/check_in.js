// Check-in: a tap or a few letters. Each request says what it wants, so repeating one is harmless.
import { createRequestSource, wasAnswered } from "./dom.js";

const RETRY_MS = 2000;
const SHORTEST_NEW_NAME = 4;

const filterBox = document.querySelector("[data-filter]");
const tickShownButton = document.getElementById("tick-shown");
const addNewcomerButton = document.getElementById("add-newcomer");
const source = createRequestSource();
const queue = []; // The values of each request that the server has not answered yet.

const shownRows = () => [...document.querySelectorAll(".arrival:not([hidden])")];

function markWaitingRows() {
  const entries = queue.flatMap((values) => values.entry);
  for (const row of document.querySelectorAll(".arrival")) {
    row.classList.toggle("waiting", entries.includes(row.dataset.entry));
  }
}

function sendNext() {
  if (!queue.length) return;
  const { url } = document.getElementById("arrivals").dataset;
  const request = { source, values: queue[0], swap: "none" };
  htmx.ajax("POST", url, request).catch(() => {}); // The listener below hears of a failure too.
}

// Requests go one at a time, and again until the server has answered.
function send(values) {
  queue.push(values);
  if (queue.length === 1) sendNext();
  markWaitingRows();
}

source.addEventListener("htmx:afterRequest", (event) => {
  const { xhr } = event.detail;
  if (xhr.status === 403) location.reload(); // The page's CSRF token is out of date.
  if (!wasAnswered(xhr)) {
    setTimeout(sendNext, RETRY_MS);
    return;
  }
  queue.shift();
  if (queue.length) setTimeout(sendNext);
});

document.addEventListener("htmx:afterRequest", markWaitingRows);

window.addEventListener("beforeunload", (event) => {
  const isOffline = !document.getElementById("offline").hidden;
  if (queue.length && isOffline) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-word]");
  const row = button?.closest(".arrival");
  if (!row) return;
  send({ entry: row.dataset.entry, round: row.dataset.round, word: button.dataset.word });
});

tickShownButton.addEventListener("click", () => {
  send({ entry: shownRows().map((row) => row.dataset.entry) });
  filterBox.value = "";
  filterBox.dispatchEvent(new Event("input", { bubbles: true }));
  filterBox.focus();
});

filterBox.addEventListener("filtered", () => {
  const typed = filterBox.value.trim();
  const matchCount = shownRows().length;
  const isShortForOneName = matchCount === 1 && typed.length < SHORTEST_NEW_NAME;
  tickShownButton.hidden = !typed || matchCount < 2;
  addNewcomerButton.hidden = !typed || isShortForOneName;
});

// A name that is nobody's takes a second Enter, since it may be a slip of the finger.
filterBox.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !shownRows().length) addNewcomerButton.focus();
});
