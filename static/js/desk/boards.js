// Reading the desk's table of boards. A `game` is a game's id, and a `row` is its <tr>.
import { outbox } from "../outbox.js";

// Elements are looked up each time, since a live update replaces them.
export const boardsElement = () => document.getElementById("boards");
export const allRows = () => [...document.querySelectorAll("tr[data-game]")];
export const rowOf = (game) => document.getElementById(`game-${game}`);
export const scoreOf = (game) => document.getElementById(`score-${game}`);

export function namesOn(row) {
  return [...row.querySelectorAll(".name")].map((name) => name.textContent);
}

// A game's name for the director, such as "Ann – Ben".
export function titleOf(row) {
  return namesOn(row).join(" – ");
}

// Who plays on a row, as a text that is the same whichever side they sit on.
export function pairOn(row) {
  return namesOn(row).sort().join("\n");
}

export function savedResultOf(game) {
  return scoreOf(game)?.dataset.result;
}

// The result that the game will have once the outbox is empty.
export function resultOf(game) {
  return outbox.latestFor(game)?.result ?? savedResultOf(game);
}

// The code of the game's result format. It is empty for a plain win, draw or loss.
export function formatOf(game) {
  return scoreOf(game)?.dataset.format ?? "";
}

export function isOpen(row) {
  if ("whole" in row.dataset) return false;
  return Boolean(resultOf(row.dataset.game)?.endsWith("open"));
}

// The row of an item in the outbox. If its board has been renumbered meanwhile, that is the row
// with the same players.
export function rowOfItem({ game, title }) {
  if (rowOf(game)) return rowOf(game);
  if (!title) return undefined;
  return allRows().find((row) => {
    const reversed = namesOn(row).reverse().join(" – ");
    return title === titleOf(row) || title === reversed;
  });
}

// The first row after this one that still needs a result, going round from the last to the first.
export function nextOpenRow(after) {
  const rows = allRows();
  const start = rows.indexOf(after) + 1;
  const inTurn = [...rows.slice(start), ...rows.slice(0, start)];
  const renumbered = outbox.waiting.filter((item) => !rowOf(item.game)).map(rowOfItem);
  return inTurn.find((row) => isOpen(row) && !renumbered.includes(row));
}
