// The desk's selected board, which takes the next result that is typed.
import { allRows, boardsElement, pairOn, rowOf } from "./boards.js";
import { drawMarks } from "./marks.js";

const REASONS_DELAY_MS = 250;
const SCROLL_MARGIN_PX = 90;
const WIDE_SCREEN = "(min-width: 721px)";

export const selection = {
  game: null,
  pair: null, // Who plays there, by which the board is found again if it is renumbered.
  picked: false, // Whether the director chose it, rather than it being left over from the last key.
  typed: [], // The keys so far of a result that takes several.
};
let reasonsTimer;

export const selectedRow = () => rowOf(selection.game);

export function redraw() {
  drawMarks(selection);
}

export function select(row, { focus = true, scroll = true } = {}) {
  if (!row) return;
  document.getElementById("selection-gone").hidden = true;
  selection.pair = pairOn(row);
  if (selection.game !== row.dataset.game) {
    selection.game = row.dataset.game;
    selection.typed = [];
    clearTimeout(reasonsTimer);
    reasonsTimer = setTimeout(showReasons, REASONS_DELAY_MS);
  }
  redraw();
  if (focus) focusSelection();
  if (scroll) scrollToSelection();
}

// Select a row that the director chose.
export function pick(row, options) {
  selection.picked = true;
  select(row, options);
}

export function focusSelection() {
  selectedRow()?.focus({ preventScroll: true });
}

// The row stays clear of the questions at the foot of the page, so that nobody types on a board
// that they cannot see.
export function scrollToSelection() {
  const row = selectedRow();
  if (!row) return;
  const covered = document.getElementById("outbox").offsetHeight;
  row.style.scrollMarginBottom = `${SCROLL_MARGIN_PX + covered}px`;
  row.scrollIntoView({ block: "nearest" });
}

// Find the selected players again after a live update. A board that was renumbered, or had its
// colours swapped, is another game with the same players.
export function restoreSelection() {
  if (!selection.game || selectedRow()) return;
  const samePlayers = allRows().filter((row) => pairOn(row) === selection.pair);
  selection.picked = false;
  // Half a score must not be finished on a board whose sides may have changed.
  if (samePlayers.length === 1 && !selection.typed.length) {
    select(samePlayers[0], { focus: false, scroll: false });
  } else {
    document.getElementById("selection-gone").hidden = !document.querySelector(".score");
  }
}

// Show beside the boards why the selected one was paired.
async function showReasons() {
  if (!selectedRow()?.dataset.board || !matchMedia(WIDE_SCREEN).matches) return;
  const panel = document.getElementById("why");
  const url = `${boardsElement().dataset.base}why?game=${selection.game}`;
  try {
    await htmx.ajax("GET", url, { source: panel, target: panel });
    panel.hidden = !panel.children.length;
  } catch {
    // manage.js says that the connection is lost.
  }
}
