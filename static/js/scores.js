// Results that take more than one key: a score in games, points scored, and two games a round. Their codes are those of
// tournaments/results.py.
import { dialog, showDialog } from "./manage.js";

const DRAWN = ["d", "="];

export const toWin = (format) => ({ best_of_1: 1, best_of_3: 2, best_of_5: 3 })[format] ?? 0;
export const hasScore = (format) => Boolean(format) && format !== "two_games";

function scored(format, first, second, drawn = 0) {
  const lead = format === "points_low" ? second - first : first - second;
  return `${lead > 0 ? "1-0" : lead < 0 ? "0-1" : "h-h"}:${first}-${second}${drawn ? `-${drawn}` : ""}`;
}

// Whether the server will refuse this result. `score` is the board's element, and `boards` the desk's.
export function isImpossible(result, score, boards) {
  const { format, impossible = "" } = score?.dataset ?? {};
  const figures = result.split(":")[1];
  if (!figures) return impossible.split(" ").includes(result);
  if (toWin(format))
    return !boards.dataset.scores.split(" ").includes(figures.replace(/^(\d+-\d+)-\d$/, "$1-1"));
  return result.startsWith("h-h") && "noDraws" in boards.dataset;
}

const gamesOf = (result) => (result.includes(",") ? result.split(",") : [result, result]);
const isUnfinished = (game) => game === "open" || game === "postponed";
const joined = (one, two) =>
  one === two && (isUnfinished(one) || one.includes("f")) ? one : `${one},${two}`;

// The two games' result, with one of them (0 or 1) changed.
export function withGame(result, index, game) {
  const games = gamesOf(result);
  games[index] = game;
  return joined(...games);
}

// What a key means on a board that holds `result`, after the keys in `typed`: {result} to enter, {typed} to wait for
// more, {pad} to open the score pad with that text, or nothing if it has no meaning of its own in this format.
export function readKey(format, result, typed, key, plain) {
  if (format === "two_games" && plain && plain !== "open") {
    const [one, two] = gamesOf(result);
    if (typed.length) return { result: joined(typed[0].code, plain) };
    if (isUnfinished(one)) return { result: plain === "postponed" ? plain : joined(plain, one) };
    if (isUnfinished(two)) return { result: joined(one, plain) };
    return plain === "postponed" ? { result: plain } : { typed: [{ key, code: plain }] }; // A correction is sent whole.
  }
  const digit = /^\d$/.test(key);
  if (!hasScore(format) || !(digit || DRAWN.includes(key) || key === "½")) return null;
  if (!toWin(format)) return { pad: digit ? key : "" };
  if (toWin(format) === 1)
    return {
      result: { 1: "1-0:1-0", 0: "0-1:0-1" }[key] ?? (plain === "h-h" ? "h-h:0-0-1" : undefined),
    };
  const digits = [...typed, { key }].map((each) => each.key).filter((each) => /\d/.test(each));
  if (digits.length < 2) return { typed: [...typed, { key }].slice(-10) };
  return {
    result: scored(format, Number(digits[0]), Number(digits[1]), Math.min(typed.length - 1, 9)),
  };
}

// Asks for a board's score. `done` gets its code, and `closed` is called either way.
export function openPad({ format, names, result, start = "", done, closed }) {
  dialog.replaceChildren(document.getElementById("score-pad").content.cloneNode(true));
  const form = dialog.querySelector("form");
  const [first, second, drawn] = form.querySelectorAll("input");
  form.querySelectorAll("[data-side]").forEach((label, side) => (label.textContent = names[side]));
  if (start) first.value = start;
  else
    [first.value = "", second.value = "", drawn.value = ""] =
      result.split(":")[1]?.split("-") ?? [];
  drawn.closest("label").hidden = !toWin(format);
  first.addEventListener("keydown", (event) => {
    if (!["Enter", " ", "-", ":"].includes(event.key)) return;
    event.preventDefault();
    second.focus();
    second.select();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
    done(scored(format, Number(first.value), Number(second.value), Number(drawn.value)));
    closed?.();
  });
  showDialog();
  if (start) first.setSelectionRange(start.length, start.length);
  else first.select();
}
