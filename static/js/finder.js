// The bar at the foot of the desk: result slips by board number, and boards by a player's name.
import { matches } from "./fold.js";

// Digits belong to the board number here, so wins have letters.
const KEYS = {
  w: "1-0",
  b: "0-1",
  "=": "h-h",
  d: "h-h",
  "½": "h-h",
  "+": "1f-0f",
  "-": "0f-1f",
  x: "0f-0f",
  p: "postponed",
};

export function startFinder({ rows, select, enterSlip, giveBack }) {
  const [bar, slip, find, found, slipKeys] = ["finder", "slip", "find", "found", "slip-keys"].map(
    (id) => document.getElementById(id),
  );
  const [number, name] = [slip, find].map((label) => label.querySelector("input"));

  // The game on a board of this round, or an open one of another section.
  function gameOn(board) {
    const row = rows().find((each) => each.dataset.board === board);
    if (row)
      return {
        row,
        game: row.dataset.game,
        text: [...row.querySelectorAll(".name")].map((each) => each.textContent).join(" – "),
      };
    const [game, text] = JSON.parse(document.getElementById("elsewhere").textContent)[board] ?? [];
    return game && { game, text };
  }

  function open(label) {
    bar.hidden = false;
    slip.hidden = slipKeys.hidden = label !== slip;
    find.hidden = label !== find;
    found.textContent = number.value = name.value = "";
    label.querySelector("input").focus();
  }

  number.addEventListener("input", () => {
    number.value = number.value.replace(/\D|^0+/g, "");
    const board = gameOn(number.value);
    found.textContent = board?.text ?? (number.value && bar.dataset.missing);
    select(board?.row, { focus: false });
  });

  number.addEventListener("keydown", (event) => {
    const result = KEYS[event.key.toLowerCase()];
    const board = gameOn(number.value);
    if (!(result || event.key === " ") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!board) number.select();
    else if (enterSlip(board, event.key, result, () => open(slip))) number.value = "";
  });

  name.addEventListener("input", () => {
    const row = name.value.trim()
      ? rows().find((each) => matches(name.value, each.dataset.text))
      : null;
    found.textContent = name.value.trim() && !row ? bar.dataset.missing : "";
    select(row, { focus: false });
  });

  bar.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.stopPropagation();
    giveBack();
    bar.hidden = true;
  });
  bar.addEventListener("focusout", () =>
    setTimeout(() => (bar.hidden = !bar.contains(document.activeElement))),
  );

  return { byBoard: () => open(slip), byName: () => open(find) };
}
