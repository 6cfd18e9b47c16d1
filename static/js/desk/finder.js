// The bar at the foot of the desk: result slips by board number, and boards by a player's name.
import { matches } from "../fold.js";
import { allRows, titleOf } from "./boards.js";
import { COMMON_RESULT_KEYS, takeSlipKey } from "./entering.js";
import { pick, select, selectedRow } from "./selection.js";

// Digits belong to the board number here, so wins have letters.
const SLIP_KEYS = {
  w: "1-0",
  b: "0-1",
  ...COMMON_RESULT_KEYS,
};

const bar = document.getElementById("finder");
const numberLabel = document.getElementById("slip");
const nameLabel = document.getElementById("find");
const numberInput = numberLabel.querySelector("input");
const nameInput = nameLabel.querySelector("input");
const keysHint = document.getElementById("slip-keys");
const found = document.getElementById("found");

export const findByNumber = () => openBar(numberLabel);
export const findByName = () => openBar(nameLabel);

function openBar(label) {
  bar.hidden = false;
  numberLabel.hidden = label !== numberLabel;
  keysHint.hidden = label !== numberLabel;
  nameLabel.hidden = label !== nameLabel;
  numberInput.value = "";
  nameInput.value = "";
  found.textContent = "";
  label.querySelector("input").focus();
}

// The game on a board of this round, or an open one of another section.
function boardNumbered(number) {
  const row = allRows().find((each) => each.dataset.board === number);
  if (row) return { row, game: row.dataset.game, title: titleOf(row) };
  const elsewhere = JSON.parse(document.getElementById("elsewhere").textContent);
  if (!elsewhere[number]) return null;
  const [game, title] = elsewhere[number];
  return { game, title };
}

numberInput.addEventListener("input", () => {
  numberInput.value = numberInput.value.replace(/\D|^0+/g, "");
  const board = boardNumbered(numberInput.value);
  if (board) {
    found.textContent = board.title;
    select(board.row, { focus: false });
  } else {
    found.textContent = numberInput.value ? bar.dataset.missing : "";
  }
});

numberInput.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey) return;
  const result = SLIP_KEYS[event.key.toLowerCase()];
  if (!result && event.key !== " ") return;
  event.preventDefault();
  const board = boardNumbered(numberInput.value);
  if (!board) {
    numberInput.select();
    return;
  }
  const done = takeSlipKey(board, event.key, result, findByNumber);
  if (done) numberInput.value = "";
});

nameInput.addEventListener("input", () => {
  if (!nameInput.value.trim()) {
    found.textContent = "";
    return;
  }
  const row = allRows().find((each) => matches(nameInput.value, each.dataset.text));
  found.textContent = row ? "" : bar.dataset.missing;
  select(row, { focus: false });
});

bar.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  event.stopPropagation();
  pick(selectedRow());
  bar.hidden = true;
});

bar.addEventListener("focusout", () => {
  // Where the focus goes is known only after this event.
  setTimeout(() => {
    bar.hidden = !bar.contains(document.activeElement);
  });
});
