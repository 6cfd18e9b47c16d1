// The desk: selecting a board, and entering its result by click or key.
import { startFinder } from "./finder.js";
import { dialog, openDialog, showDialog } from "./manage.js";
import { outbox } from "./outbox.js";
import { hasScore, isImpossible, openPad, readKey, withGame } from "./scores.js";

const KEYS = {
  1: "1-0",
  0: "0-1",
  "=": "h-h",
  5: "h-h",
  d: "h-h",
  "½": "h-h",
  "+": "1f-0f",
  "-": "0f-1f",
  x: "0f-0f",
  p: "postponed",
  Delete: "open",
  Backspace: "open",
};
const UNFINISHED = /(open|postponed)$/;

const boards = () => document.getElementById("boards");
const rows = () => [...document.querySelectorAll("tr[data-game]")];
const rowOf = (game) => document.getElementById(`game-${game}`);
const scoreOf = (game) => document.getElementById(`score-${game}`);

// What the person at this page knows each board to hold: what it opened with, and what they have entered since. A
// result that merely arrives on the screen is not in here, so entering another over it asks which is right.
const known = new Map(
  rows().map((row) => [row.dataset.game, scoreOf(row.dataset.game)?.dataset.result]),
);
let onPurpose = false; // Whether the selected board was chosen, rather than left over from the last key.
let current = null;
let currentPair = null; // Who plays there, by which it is found again if it is renumbered.
let typed = []; // The keys so far of a result that takes several.
let justEntered = null; // The outbox's key for the last result, until the director does anything else.
let byKeyboard = false;
let whyTimer;

const namesOn = (row) => [...row.querySelectorAll(".name")].map((each) => each.textContent);
const pairOn = (row) => namesOn(row).sort().join("\n");
const questionsAbout = (game) =>
  outbox.items.filter((item) => outbox.questions.get(item.key)?.dataset.question === game);

// The row of a result that waits. If its board has been renumbered meanwhile, that is the row with the same players.
function rowAwaiting({ game, title }) {
  const samePlayers = (row) =>
    [namesOn(row), namesOn(row).reverse()].some((names) => names.join(" – ") === title);
  return rowOf(game) ?? (title && rows().find(samePlayers));
}

function paint() {
  for (const mark of document.querySelectorAll(".sending, .waiting, .current, .clash"))
    mark.classList.remove("sending", "waiting", "current", "clash");
  for (const note of document.querySelectorAll("[data-unsaved]")) note.remove();
  for (const item of outbox.waiting) {
    const { game } = item;
    const { result } = outbox.latestFor(game);
    const buttons = result
      .split(",")
      .map((code, index) => `[data-game-index="${index}"][value="${code}"]`);
    for (const button of scoreOf(game)?.querySelectorAll(
      `[value="${result}"], [data-pad], ${buttons}`,
    ) ?? [])
      button.classList.add("sending");
    const row = rowAwaiting(item);
    if (outbox.failing && row && !row.matches(".waiting")) {
      row.classList.add("waiting");
      const note = Object.assign(document.createElement("span"), { className: "pill danger" });
      note.textContent = row.closest("table").dataset.waiting;
      note.dataset.unsaved = "";
      row.querySelector(".more").prepend(note);
    }
  }
  for (const question of outbox.questions.values())
    rowOf(question.dataset.question)?.classList.add("clash");
  const selected = rowOf(current) ?? rows()[0];
  for (const row of document.querySelectorAll('tr[tabindex="0"]'))
    if (row !== selected) row.tabIndex = -1;
  if (selected) selected.tabIndex = 0;
  rowOf(current)?.classList.add("current");
  if (typed.length) {
    const note = Object.assign(document.createElement("span"), { className: "pill attention" });
    note.textContent = `${typed.map((each) => each.key).join(" ")} …`;
    note.dataset.unsaved = "";
    rowOf(current)?.querySelector(".more").prepend(note);
  }
}

function select(row, { focus = true, scroll = true } = {}) {
  if (!row) return;
  document.getElementById("selection-gone").hidden = true;
  currentPair = pairOn(row);
  if (current !== row.dataset.game) {
    current = row.dataset.game;
    typed = [];
    clearTimeout(whyTimer);
    whyTimer = setTimeout(explain, 250);
  }
  paint();
  if (focus) row.focus({ preventScroll: true });
  if (scroll) reveal(row);
}

// Clear of the questions at the foot of the page, so that nobody types on a board that they cannot see.
function reveal(row) {
  row.style.scrollMarginBottom = `${90 + document.getElementById("outbox").offsetHeight}px`;
  row.scrollIntoView({ block: "nearest" });
}

function pick(row, options) {
  onPurpose = true;
  select(row, options);
}

function explain() {
  const why = document.getElementById("why");
  if (!rowOf(current)?.dataset.board || !matchMedia("(min-width: 721px)").matches) return;
  htmx
    .ajax("GET", `${boards().dataset.base}why?game=${current}`, { source: why, target: why })
    .then(
      () => (why.hidden = !why.children.length),
      () => {},
    );
}

const resultOf = (game) => outbox.latestFor(game)?.result ?? scoreOf(game)?.dataset.result;
const isOpen = (row) => !("whole" in row.dataset) && resultOf(row.dataset.game)?.endsWith("open");
const formatOf = (game) => scoreOf(game)?.dataset.format ?? "";

function nextOpen(after) {
  const all = rows();
  const start = all.indexOf(after) + 1;
  const moved = outbox.waiting.filter((item) => !rowOf(item.game)).map(rowAwaiting);
  return [...all.slice(start), ...all.slice(0, start)].find(
    (row) => isOpen(row) && !moved.includes(row),
  );
}

// Only someone who has picked a board may replace its result without being asked. A slip's number or one key too many
// is as likely to be a mistake. Returns false for a result that the board cannot have: it is sent only to learn why.
function enter(game, result, { picked = false, seen } = {}) {
  const shown = resultOf(game) ?? "open";
  const replaces = picked && (outbox.latestFor(game) || known.get(game) === shown);
  const refused = isImpossible(result, scoreOf(game), boards());
  const title = rowOf(game) && namesOn(rowOf(game)).join(" – ");
  const fields = {
    game,
    result,
    title,
    refused,
    ask: refused,
    seen: seen ?? (replaces || UNFINISHED.test(shown) ? shown : "open"),
  };
  const answered = outbox.items.filter((item) => item.game === game && item.refused);
  answered.push(...questionsAbout(game).filter((item) => picked || item.result === result));
  justEntered = outbox.add(fields, answered).key;
  return !refused;
}

function enterAndAdvance(row, result, { picked, scroll }) {
  const wasOpen = isOpen(row);
  typed = [];
  const taken = enter(row.dataset.game, result, { picked });
  onPurpose = picked && !taken;
  select((taken && wasOpen && !result.endsWith("open") && nextOpen(row)) || row, { scroll });
}

function askScore(row, { picked, start, closed }) {
  const { game } = row.dataset;
  const names = namesOn(row);
  const done = (result) =>
    rowOf(game)
      ? enterAndAdvance(rowOf(game), result, { picked, scroll: true })
      : enter(game, result);
  openPad({ format: formatOf(game), names, result: resultOf(game), start, done, closed });
}

// Whether the key belongs to a score or to one of two games, and has been dealt with.
function takeKey(row, key, plain, picked) {
  const { game } = row.dataset;
  const read = readKey(formatOf(game), resultOf(game), typed, key, plain);
  if (read?.result) enterAndAdvance(row, read.result, { picked, scroll: true });
  else if (read?.typed) typed = read.typed;
  else if (read?.pad !== undefined) askScore(row, { picked, start: read.pad });
  if (read) paint();
  return Boolean(read);
}

// A key after a slip's number. Returns whether that slip is done with.
function enterSlip({ row, game }, key, plain, again) {
  if (!formatOf(game)) return Boolean(plain) && enter(game, plain);
  if (hasScore(formatOf(game))) {
    if (plain?.includes("f") || plain === "postponed") enter(game, plain);
    else askScore(row, { picked: false, closed: again });
    return true;
  }
  const read = plain && readKey(formatOf(game), resultOf(game), typed, key, plain);
  typed = read?.typed ?? [];
  if (read?.result) enter(game, read.result);
  return Boolean(read?.result) && !read.result.endsWith("open");
}

function showKeys() {
  dialog.replaceChildren(document.getElementById("all-keys").content.cloneNode(true));
  showDialog();
}

document.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  const row = within("tr[data-game]");
  const other = within("[data-enter]");
  if (other) {
    const { game, seen } = other.closest("[data-game]").dataset;
    enter(game, other.dataset.enter, { picked: true, seen });
  }
  if (within("[data-yes], [data-no]")) rowOf(current)?.focus({ preventScroll: true });
  const index = event.target.dataset.gameIndex;
  const clicked = index
    ? withGame(resultOf(row.dataset.game), Number(index), event.target.value)
    : event.target.value;
  if (within("[data-pad]")) askScore(rowOf(within("[data-game]").dataset.game), { picked: true });
  else if (within(".score > button"))
    enterAndAdvance(row, clicked, { picked: true, scroll: false });
  else if (row) pick(row, { focus: !within("a"), scroll: false });
  if (within("[data-next-open]")) select(nextOpen());
  if (within("[data-keys]")) showKeys();
});

document.addEventListener(
  "focusin",
  (event) =>
    event.target.matches("tr[data-game]") && select(event.target, { focus: false, scroll: false }),
);

const finder = startFinder({ rows, select, enterSlip, giveBack: () => pick(rowOf(current)) });

document.addEventListener("keydown", (event) => {
  if (
    dialog.open ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.target.closest("input, select, textarea")
  )
    return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const row = rowOf(current);
  const score = scoreOf(current);
  const result = key === "c" ? score?.dataset.reported : KEYS[key];
  const step = event.target === row && { ArrowDown: 1, ArrowUp: -1 }[key];
  if (typed.length && ["Escape", "Backspace", "Delete"].includes(key)) {
    typed = [];
    paint();
  } else if (score && !event.repeat && key !== "c" && takeKey(row, key, result, onPurpose))
    event.preventDefault();
  else if (result && score && !event.repeat)
    enterAndAdvance(row, result, { picked: onPurpose || result === "open", scroll: true });
  else if (step) pick(rows()[rows().indexOf(row) + step]);
  else if (key === "Enter" && event.target === row) openDialog(row.querySelector(".more > a").href);
  else if (key === "b") finder.byBoard();
  else if (key === "/") finder.byName();
  else if (key === "?") showKeys();
  else return;
  event.preventDefault();
});

// A poll's answer may cross a newer one of our own.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const incoming = event.detail.fragment.firstElementChild?.dataset.revision;
  if (Number(incoming) < Number(event.detail.target.dataset.revision))
    event.detail.shouldSwap = false;
  // Undo stays under the pointer for as long as it means the same.
  const [shown, newer] = [event.detail.target, event.detail.fragment.firstElementChild].map(
    (each) => each?.dataset.shows,
  );
  if (newer !== undefined && (newer === shown || parseInt(newer) < parseInt(shown)))
    event.detail.shouldSwap = false;
});

// A board that was renumbered, or had its colours swapped, is another game with the same players.
function followSelection() {
  if (!current || rowOf(current)) return;
  const same = rows().filter((row) => pairOn(row) === currentPair);
  onPurpose = false;
  // Half a score must not be finished on a board whose sides may have changed.
  if (same.length === 1 && !typed.length) select(same[0], { focus: false, scroll: false });
  else document.getElementById("selection-gone").hidden = !document.querySelector(".score");
}

function renewQuestions() {
  for (const item of outbox.items) {
    const { question: game, current: held } = outbox.questions.get(item.key)?.dataset ?? {};
    if (held && scoreOf(game) && scoreOf(game).dataset.result !== held) outbox.askAgain(item);
  }
}

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.xhr.status === 204) return;
  followSelection();
  if (event.detail.requestConfig.verb === "get" && event.detail.successful) renewQuestions();
  paint();
  if (document.activeElement === document.body && !dialog.open)
    rowOf(current)?.focus({ preventScroll: true });
});

function noteInput(event) {
  justEntered = null;
  byKeyboard = event.type === "keydown";
}
for (const kind of ["keydown", "pointerdown", "wheel"])
  document.addEventListener(kind, noteInput, { capture: true, passive: true });
// Nothing may scroll under a pointer that is about to click.
new ResizeObserver(() => byKeyboard && rowOf(current) && reveal(rowOf(current))).observe(
  document.getElementById("outbox"),
);
outbox.addEventListener("change", () => {
  if (outbox.failing) justEntered = null;
  paint();
});
// An answer that comes later must not take the selection or the focus from someone who has gone on typing.
outbox.addEventListener("answer", ({ detail: { item, question, game, result } }) => {
  if (!question && !item.ask) known.set(game, result);
  if (!question || item.key !== justEntered || dialog.open) return;
  justEntered = null;
  const correction = question.querySelector("a[data-dialog]");
  if (correction) openDialog(correction.getAttribute("href"));
  else if (!question.dataset.current)
    select(rowOf(question.dataset.question), { focus: document.activeElement.matches("tr") });
});
window.addEventListener(
  "beforeunload",
  (event) => outbox.failing && outbox.waiting.length && event.preventDefault(),
);

const linked =
  location.hash.startsWith("#game-") && document.getElementById(location.hash.slice(1));
select(linked || nextOpen() || rows()[0], { scroll: Boolean(linked) });
