// The foot of every director's page: how many typed results are not saved yet, and the questions about them.
import { outbox } from "./outbox.js";

const SLOW_MS = 1500; // A result that is saved sooner is never counted, so that the count does not flicker.

const list = document.getElementById("questions");
const count = document.getElementById("unsaved");
const shown = new Map(); // By an item's key: the question as it came, and its element here.
let slowTimer;

function filledIn(question, item) {
  const element = document.importNode(question, true);
  const when = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  element.dataset.key = item.key;
  element.querySelector("time").textContent = new Date(item.at).toLocaleString(
    document.documentElement.lang,
    when,
  );
  const unknown = element.querySelector("[data-unknown]");
  if (unknown && item.title) unknown.textContent = item.title;
  return element;
}

// A question that has not changed stays as it is, under the pointer or with the focus.
function paintQuestions() {
  for (const [key, { element }] of shown) {
    if (outbox.questions.has(key)) continue;
    element.remove();
    shown.delete(key);
  }
  for (const item of outbox.items) {
    const [question, old] = [outbox.questions.get(item.key), shown.get(item.key)];
    if (!question || old?.question.isEqualNode(question)) continue;
    const element = filledIn(question, item);
    if (old) old.element.replaceWith(element);
    else list.prepend(element); // The list grows upwards, so the others keep their places.
    shown.set(item.key, { question, element });
  }
}

function paint() {
  paintQuestions();
  const total = String(outbox.items.length);
  const number = count.querySelector("b");
  if (number.textContent !== total) number.textContent = total;
  const slow = outbox.items.some((item) => Date.now() - item.at >= SLOW_MS);
  count.hidden = !(outbox.failing || slow || outbox.questions.size);
  clearTimeout(slowTimer);
  if (count.hidden && outbox.items.length) slowTimer = setTimeout(paint, SLOW_MS);
}

list.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const question = button?.closest("[data-question]").dataset;
  const item = outbox.items.find((each) => each.key === question?.key);
  if (!item || event.detail > 1) return; // A double click must not answer the next question too.
  const { yes, discards } = button.dataset;
  if (yes)
    outbox.add(
      { game: question.question, result: yes, seen: question.current, title: item.title, discards },
      [item],
    );
  else outbox.discard(item);
});

outbox.addEventListener("change", paint);
paint();
