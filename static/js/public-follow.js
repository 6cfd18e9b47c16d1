// Finding a player, and the players whom this phone follows. Both are kept on the phone alone.

import { load, morph } from "./public-live.js";

const MOST_FOLLOWED = 40;
const MOST_SLIPS = 20;
const TYPING_PAUSE_MS = 120;

const form = document.getElementById("find");
const FOLLOWED = `followed ${document.querySelector("[data-event]")?.dataset.event}`;
const unsaved = {}; // Where the browser refuses storage, following lasts as long as the page.
let asked = 0;
let behind = false;

function recall(key) {
  try {
    return unsaved[key] ?? [...JSON.parse(localStorage[key] ?? "[]")];
  } catch {
    return [];
  }
}

function keep(key, list) {
  try {
    localStorage[key] = JSON.stringify(list);
  } catch {
    unsaved[key] = list;
  }
}

// What only this phone knows: whom it follows, which slips it has scanned and what it is looking for.
function personalise() {
  const followed = recall(FOLLOWED);
  for (const button of document.querySelectorAll("[data-follow]")) {
    button.hidden = false;
    button.setAttribute("aria-pressed", followed.includes(button.dataset.follow));
  }
  for (const [game, path] of recall("slips")) {
    for (const link of document.querySelectorAll("[data-slip]")) {
      if (link.dataset.slip === game) Object.assign(link, { href: path, hidden: false });
    }
  }
  const found = document.getElementById("found")?.dataset.matches;
  const matches = new Set(found?.split(" "));
  const own = new Set(
    [...document.querySelectorAll("#following [data-of]")].map((card) => card.dataset.of),
  );
  const rows = [...document.querySelectorAll("#rows tr[data-of]")].map((row) => [
    row,
    row.dataset.of.split(" "),
  ]);
  const narrowing = rows.some(([, entries]) => entries.some((entry) => matches.has(entry)));
  for (const [row, entries] of rows) {
    row.hidden = narrowing && !entries.some((entry) => matches.has(entry));
    row.classList.toggle(
      "followed",
      entries.some((entry) => own.has(entry)),
    );
  }
}

async function fetchCards() {
  const [query, followed, turn] = [form.q.value.trim(), recall(FOLLOWED), ++asked];
  const address = `${form.action}?${new URLSearchParams({ cards: "", q: query, follow: followed })}`;
  behind = true;
  const answer = await load(address).catch(() => null);
  if (turn !== asked) return;
  if (!answer?.response.ok) return document.getElementById("stale").removeAttribute("hidden");
  behind = false;
  for (const id of ["following", "found"])
    morph(document.getElementById(id), answer.page.getElementById(id));
  personalise();
}

function toggle(button) {
  const entry = button.dataset.follow;
  const others = recall(FOLLOWED).filter((each) => each !== entry);
  const following = button.getAttribute("aria-pressed") !== "true";
  keep(FOLLOWED, following ? [...others, entry].slice(-MOST_FOLLOWED) : others);
  if (following && button.closest("#found .seat")) form.q.value = ""; // Found; the box is free for the next child.
  personalise();
  if (form) fetchCards();
}

export function refreshCards(changed) {
  if (changed) personalise();
  if (form && (behind || (changed && (form.q.value || recall(FOLLOWED).length)))) fetchCards();
}

const game = document.getElementById("slip")?.dataset.game;
if (game) {
  keep(
    "slips",
    [[game, location.pathname], ...recall("slips").filter(([id]) => id !== game)].slice(
      0,
      MOST_SLIPS,
    ),
  );
}

let typing;
form?.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(fetchCards, TYPING_PAUSE_MS);
});
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  form.q.blur(); // Puts a phone's keyboard away.
  fetchCards();
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-follow]");
  if (button) toggle(button);
  const opponent = target.closest(".game a");
  if (opponent) document.querySelector(opponent.hash).hidden = false; // The search may have hidden that row.
});
addEventListener("pageshow", () => refreshCards(true)); // Also on coming back from a page on which someone was followed.
