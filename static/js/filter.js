// A box that filters a list as one types. Its `data-filter` is the list's selector, and each row's
// `data-text` is what is searched. The box dispatches "filtered".
import { matches } from "./fold.js";

// Hide the rows that do not match the box's text, and return the others.
function applyFilter(box) {
  const rows = [...document.querySelectorAll(`${box.dataset.filter} [data-text]`)];
  for (const row of rows) {
    row.hidden = !matches(box.value, row.dataset.text);
  }
  box.dispatchEvent(new Event("filtered", { bubbles: true }));
  return rows.filter((row) => !row.hidden);
}

// Click a row's main control, unless it is pressed already.
function choose(row) {
  const control = row.matches("[data-choose]") ? row : row.querySelector("[data-choose], a");
  if (control && control.getAttribute("aria-pressed") !== "true") control.click();
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) applyFilter(target);
});

// Enter chooses the only row that is left, and empties the box for the next name.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.dataset?.filter) return;
  event.preventDefault();
  const rows = applyFilter(box);
  if (rows.length !== 1 || !box.value.trim()) return;
  choose(rows[0]);
  box.value = "";
  applyFilter(box);
});

// A live update brings all the rows back.
document.addEventListener("htmx:afterSettle", () => {
  for (const box of document.querySelectorAll("[data-filter]")) {
    if (box.value) applyFilter(box);
  }
});
