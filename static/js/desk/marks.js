// Marking on the boards what only this browser knows: the selection and the unsaved results.
import { createElement } from "../dom.js";
import { outbox } from "../outbox.js";
import { allRows, rowOf, rowOfItem, scoreOf } from "./boards.js";

export function drawMarks(selection) {
  clearMarks();
  for (const item of outbox.waiting) {
    markButtons(item.game);
    if (outbox.failing) markUnsaved(rowOfItem(item));
  }
  for (const question of outbox.questions.values()) {
    rowOf(question.dataset.question)?.classList.add("clash");
  }
  markSelection(selection);
}

function clearMarks() {
  for (const marked of document.querySelectorAll(".sending, .waiting, .current, .clash")) {
    marked.classList.remove("sending", "waiting", "current", "clash");
  }
  for (const note of document.querySelectorAll("[data-unsaved]")) {
    note.remove();
  }
}

// Mark the buttons that stand for the result on its way to the server.
function markButtons(game) {
  const score = scoreOf(game);
  if (!score) return;
  const { result } = outbox.latestFor(game);
  const selectors = [`[value="${result}"]`, "[data-pad]"];
  for (const [index, code] of result.split(",").entries()) {
    selectors.push(`[data-game-index="${index}"][value="${code}"]`);
  }
  for (const button of score.querySelectorAll(selectors.join(", "))) {
    button.classList.add("sending");
  }
}

function markUnsaved(row) {
  if (!row || row.classList.contains("waiting")) return;
  row.classList.add("waiting");
  addNote(row, "danger", row.closest("table").dataset.waiting);
}

function markSelection({ game, typed }) {
  const row = rowOf(game);

  // The Tab key stops at one row only.
  const tabStop = row ?? allRows()[0];
  for (const other of document.querySelectorAll('tr[tabindex="0"]')) {
    if (other !== tabStop) other.tabIndex = -1;
  }
  if (tabStop) tabStop.tabIndex = 0;

  if (!row) return;
  row.classList.add("current");
  if (typed.length) {
    const keys = typed.map((each) => each.key).join(" ");
    addNote(row, "attention", `${keys} …`);
  }
}

function addNote(row, tone, text) {
  const note = createElement("span", { className: `pill ${tone}`, textContent: text });
  note.dataset.unsaved = "";
  row.querySelector(".more").prepend(note);
}
