// Check-in: a tap or a few letters. Each request says what it wants, so repeating one is harmless.

const box = document.querySelector("[data-filter]");
const tickShown = document.getElementById("tick-shown");
const addNewcomer = document.getElementById("add-newcomer");
const shown = () => [...document.querySelectorAll(".arrival:not([hidden])")];

const RETRY_MS = 2000;
const waiting = [];
const sender = document.body.appendChild(
  Object.assign(document.createElement("div"), { hidden: true }),
);

function mark() {
  const entries = waiting.flatMap((values) => values.entry);
  for (const row of document.querySelectorAll(".arrival"))
    row.classList.toggle("waiting", entries.includes(row.dataset.entry));
}

function sendNext() {
  const url = document.getElementById("arrivals").dataset.url;
  if (waiting.length)
    htmx.ajax("POST", url, { source: sender, values: waiting[0], swap: "none" }).catch(() => {});
}

// One at a time, and again until the server has answered.
function send(values) {
  if (waiting.push(values) === 1) sendNext();
  mark();
}

sender.addEventListener("htmx:afterRequest", (event) => {
  const status = event.detail.xhr.status;
  const answered = status > 0 && status < 500;
  if (status === 403) location.reload(); // The page's CSRF token is out of date.
  if (answered) waiting.shift();
  if (waiting.length) setTimeout(sendNext, answered ? 0 : RETRY_MS);
});
document.addEventListener("htmx:afterRequest", mark);
window.addEventListener(
  "beforeunload",
  (event) => waiting.length && !document.getElementById("offline").hidden && event.preventDefault(),
);

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-word]");
  const row = button?.closest(".arrival");
  if (row) send({ entry: row.dataset.entry, round: row.dataset.round, word: button.dataset.word });
});

tickShown.addEventListener("click", () => {
  send({ entry: shown().map((row) => row.dataset.entry) });
  box.value = "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

box.addEventListener("filtered", () => {
  const typed = box.value.trim() !== "";
  tickShown.hidden = !typed || shown().length < 2;
  addNewcomer.hidden = !typed || (shown().length === 1 && box.value.trim().length < 4);
});

// A name that is nobody's takes a second Enter, since it may be a slip of the finger.
box.addEventListener(
  "keydown",
  (event) => event.key === "Enter" && !shown().length && addNewcomer.focus(),
);
