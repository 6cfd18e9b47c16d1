// The foot of every director's page: how many typed results are not saved yet, and the questions
// about them.
import { outbox } from "./outbox.js";

// A result that is saved sooner is never counted, so that the count does not flicker.
const SLOW_MS = 1500;
const TIME_FORMAT = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

const list = document.getElementById("questions");
const counter = document.getElementById("unsaved");
const shown = new Map(); // By an item's key: the question as it came, and its element here.
let slowTimer;

// A copy of the server's question, with what only this browser knows filled in.
function questionElement(question, item) {
  const element = document.importNode(question, true);
  element.dataset.key = item.key;
  const language = document.documentElement.lang;
  element.querySelector("time").textContent = new Date(item.at).toLocaleString(
    language,
    TIME_FORMAT,
  );
  const unknownGame = element.querySelector("[data-unknown]");
  if (unknownGame && item.title) unknownGame.textContent = item.title;
  return element;
}

// A question that has not changed stays as it is, under the pointer or with the focus.
function drawQuestions() {
  for (const [key, { element }] of shown) {
    if (outbox.questions.has(key)) continue;
    element.remove();
    shown.delete(key);
  }
  for (const item of outbox.items) {
    const question = outbox.questions.get(item.key);
    const old = shown.get(item.key);
    if (!question || old?.question.isEqualNode(question)) continue;
    const element = questionElement(question, item);
    if (old) {
      old.element.replaceWith(element);
    } else {
      list.prepend(element); // The list grows upwards, so the others keep their places.
    }
    shown.set(item.key, { question, element });
  }
}

function drawCounter() {
  const total = String(outbox.items.length);
  const number = counter.querySelector("b");
  if (number.textContent !== total) number.textContent = total;
  const isSlow = outbox.items.some((item) => Date.now() - item.at >= SLOW_MS);
  counter.hidden = !(outbox.failing || isSlow || outbox.questions.size);
  clearTimeout(slowTimer);
  if (counter.hidden && outbox.items.length) slowTimer = setTimeout(draw, SLOW_MS);
}

function draw() {
  drawQuestions();
  drawCounter();
}

list.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (event.detail > 1) return; // A double click must not answer the next question too.
  const { key, question: game, current } = button.closest("[data-question]").dataset;
  const item = outbox.items.find((each) => each.key === key);
  if (!item) return;
  const { yes: result, discards } = button.dataset;
  if (result) {
    outbox.add({ game, result, seen: current, title: item.title, discards }, [item]);
  } else {
    outbox.discard(item);
  }
});

outbox.addEventListener("change", draw);
draw();
