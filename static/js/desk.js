// The desk: what each click, key and live update does. The parts that it calls are in desk/.
import { allRows, nextOpenRow, resultOf, rowOf, scoreOf } from "./desk/boards.js";
import {
  COMMON_RESULT_KEYS,
  askForScore,
  enter,
  enterAndAdvance,
  forgetLastEntered,
  renewQuestions,
  takeAnswer,
  takeScoreKey,
} from "./desk/entering.js";
import { findByName, findByNumber } from "./desk/finder.js";
import { withGame } from "./desk/scores.js";
import {
  focusSelection,
  pick,
  redraw,
  restoreSelection,
  scrollToSelection,
  select,
  selectedRow,
  selection,
} from "./desk/selection.js";
import { dialog, fillDialog, openDialog, showDialog } from "./manage.js";
import { outbox } from "./outbox.js";

const RESULT_KEYS = {
  1: "1-0",
  0: "0-1",
  5: "h-h",
  ...COMMON_RESULT_KEYS,
  Delete: "open",
  Backspace: "open",
};
const CONFIRM_KEY = "c"; // Enters the result that the players reported.
const CANCEL_KEYS = ["Escape", "Backspace", "Delete"];
const ARROW_STEPS = { ArrowDown: 1, ArrowUp: -1 };
const COMMAND_KEYS = { b: findByNumber, "/": findByName, "?": showAllKeys };

let usingKeyboard = false;

function showAllKeys() {
  fillDialog("all-keys");
  showDialog();
}

// Clicks

function clickResultButton(row, button) {
  const { gameIndex } = button.dataset;
  let result = button.value;
  if (gameIndex) {
    result = withGame(resultOf(row.dataset.game), Number(gameIndex), button.value);
  }
  enterAndAdvance(row, result, { picked: true, scroll: false });
}

document.addEventListener("click", ({ target }) => {
  const resultInDialog = target.closest("[data-enter]");
  if (resultInDialog) {
    const { game, seen } = resultInDialog.closest("[data-game]").dataset;
    enter(game, resultInDialog.dataset.enter, { picked: true, seen });
  }
  if (target.closest("[data-yes], [data-no]")) focusSelection();

  const row = target.closest("tr[data-game]");
  const resultButton = target.closest(".score > button");
  if (target.closest("[data-pad]")) {
    const { game } = target.closest("[data-game]").dataset;
    askForScore(rowOf(game), { picked: true });
  } else if (resultButton) {
    clickResultButton(row, resultButton);
  } else if (row) {
    pick(row, { focus: !target.closest("a"), scroll: false });
  }

  if (target.closest("[data-next-open]")) select(nextOpenRow());
  if (target.closest("[data-keys]")) showAllKeys();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("tr[data-game]")) select(target, { focus: false, scroll: false });
});

// Keys. Each of these functions returns whether it used the key.

function takeCancelKey(key) {
  if (!selection.typed.length || !CANCEL_KEYS.includes(key)) return false;
  selection.typed = [];
  redraw();
  return true;
}

function takeResultKey(key) {
  const row = selectedRow();
  const score = scoreOf(selection.game);
  if (!score) return false;
  if (key !== CONFIRM_KEY && takeScoreKey(row, key, RESULT_KEYS[key])) return true;
  const result = key === CONFIRM_KEY ? score.dataset.reported : RESULT_KEYS[key];
  if (!result) return false;
  enterAndAdvance(row, result, { picked: selection.picked || result === "open" });
  return true;
}

// The arrows and Enter, while the selected row has the focus.
function takeRowKey(key, row) {
  if (key in ARROW_STEPS) {
    const rows = allRows();
    pick(rows[rows.indexOf(row) + ARROW_STEPS[key]]);
    return true;
  }
  if (key === "Enter") {
    openDialog(row.querySelector(".more > a").href);
    return true;
  }
  return false;
}

function takeKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (takeCancelKey(key)) return true;
  if (!event.repeat && takeResultKey(key)) return true;
  if (event.target === selectedRow() && takeRowKey(key, event.target)) return true;
  if (!(key in COMMAND_KEYS)) return false;
  COMMAND_KEYS[key]();
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (dialog.open || event.target.closest("input, select, textarea")) return;
  if (takeKey(event)) event.preventDefault();
});

function noteInput(event) {
  forgetLastEntered();
  usingKeyboard = event.type === "keydown";
}

for (const type of ["keydown", "pointerdown", "wheel"]) {
  document.addEventListener(type, noteInput, { capture: true, passive: true });
}

// Live updates

// Whether an incoming part of the page brings nothing new. Both arguments are datasets.
function isOutdated(incoming, shown) {
  // A poll's answer may cross a newer one of our own.
  if (Number(incoming.revision) < Number(shown.revision)) return true;
  // Undo stays under the pointer for as long as it means the same.
  if (incoming.shows === undefined) return false;
  return incoming.shows === shown.shows || parseInt(incoming.shows) < parseInt(shown.shows);
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const incoming = detail.fragment.firstElementChild;
  if (incoming && isOutdated(incoming.dataset, detail.target.dataset)) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 204) return;
  restoreSelection();
  if (detail.requestConfig.verb === "get" && detail.successful) renewQuestions();
  redraw();
  if (document.activeElement === document.body && !dialog.open) focusSelection();
});

// The outbox

outbox.addEventListener("change", () => {
  if (outbox.failing) forgetLastEntered();
  redraw();
});

outbox.addEventListener("answer", (event) => takeAnswer(event.detail));

// A new question may cover the selected row. But nothing may scroll under a pointer that is about
// to click.
const panelObserver = new ResizeObserver(() => {
  if (usingKeyboard) scrollToSelection();
});
panelObserver.observe(document.getElementById("outbox"));

window.addEventListener("beforeunload", (event) => {
  if (outbox.failing && outbox.waiting.length) event.preventDefault();
});

// The page opens at the board that its address names, or else at the first open one.

const linkedRow = allRows().find((row) => location.hash === `#${row.id}`);
select(linkedRow ?? nextOpenRow() ?? allRows()[0], { scroll: Boolean(linkedRow) });
