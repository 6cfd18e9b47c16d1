// The dialog in which a board's score is typed. Its markup is in templates/desk/keys.html.
import { dialog, fillDialog, showDialog } from "../manage.js";
import { gamesToWin, scoreCode } from "./scores.js";

const NEXT_FIELD_KEYS = ["Enter", " ", "-", ":"];

// Ask for a score, and pass its code to `onSave`. The pad opens with the digit in `start`, if one
// was typed, and otherwise with the score in `result`.
export function openScorePad({ format, names, result, start, onSave }) {
  fillDialog("score-pad");
  const form = dialog.querySelector("form");
  const [first, second, drawn] = form.querySelectorAll("input");
  form.querySelectorAll("[data-side]").forEach((label, side) => {
    label.textContent = names[side];
  });
  drawn.closest("label").hidden = !gamesToWin(format);
  showDialog();

  if (start) {
    first.value = start;
    first.setSelectionRange(start.length, start.length);
  } else {
    const figures = result.split(":")[1]?.split("-") ?? [];
    first.value = figures[0] ?? "";
    second.value = figures[1] ?? "";
    drawn.value = figures[2] ?? "";
    first.select();
  }

  first.addEventListener("keydown", (event) => {
    if (!NEXT_FIELD_KEYS.includes(event.key)) return;
    event.preventDefault();
    second.focus();
    second.select();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
    onSave(scoreCode(format, Number(first.value), Number(second.value), Number(drawn.value)));
  });
}
