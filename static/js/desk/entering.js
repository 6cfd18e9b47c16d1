// Entering a result at the desk: it goes into the outbox, and the selection moves on.
import { dialog, openDialog } from "../manage.js";
import { outbox } from "../outbox.js";
import {
  allRows,
  boardsElement,
  formatOf,
  isOpen,
  namesOn,
  nextOpenRow,
  resultOf,
  rowOf,
  savedResultOf,
  scoreOf,
  titleOf,
} from "./boards.js";
import { openScorePad } from "./score_pad.js";
import { hasScore, isForfeit, isImpossible, readKey } from "./scores.js";
import { redraw, select, selection } from "./selection.js";

const UNFINISHED = /(open|postponed)$/;

// What the person at this page knows each game to hold: what it opened with, and what they have
// entered since. A result that merely arrives on the screen is not in here, so entering another
// over it asks which is right.
const knownResults = new Map();
for (const row of allRows()) {
  knownResults.set(row.dataset.game, savedResultOf(row.dataset.game));
}

// The outbox's key for the last result, until the director does anything else.
let lastEntered = null;

export function forgetLastEntered() {
  lastEntered = null;
}

// Put a result into the outbox. Return false for one that the board cannot have: it is sent only
// to learn why.
export function enter(game, result, { picked = false, seen } = {}) {
  const row = rowOf(game);
  const refused = isImpossible(result, scoreOf(game), boardsElement());
  const fields = {
    game,
    result,
    title: row ? titleOf(row) : null,
    refused,
    ask: refused,
    seen: seen ?? replaceableResult(game, picked),
  };
  lastEntered = outbox.add(fields, itemsAnsweredBy(game, result, picked)).key;
  return !refused;
}

// The result that a new one may replace without a question. Only someone who has picked a board
// may replace a finished one: a slip's number or one key too many is as likely to be a mistake.
function replaceableResult(game, picked) {
  const shown = resultOf(game) ?? "open";
  if (UNFINISHED.test(shown)) return shown;
  const isKnown = outbox.latestFor(game) || knownResults.get(game) === shown;
  return picked && isKnown ? shown : "open";
}

// The items in the outbox that a new result for this game takes the place of.
function itemsAnsweredBy(game, result, picked) {
  return outbox.items.filter((item) => {
    if (item.game === game && item.refused) return true;
    const isAskedAbout = outbox.questions.get(item.key)?.dataset.question === game;
    return isAskedAbout && (picked || item.result === result);
  });
}

// Enter a result, and select the next open board if it finishes this one.
export function enterAndAdvance(row, result, { picked, scroll = true }) {
  const wasOpen = isOpen(row);
  selection.typed = [];
  const accepted = enter(row.dataset.game, result, { picked });
  selection.picked = picked && !accepted;
  if (accepted && wasOpen && !result.endsWith("open")) {
    select(nextOpenRow(row) ?? row, { scroll });
  } else {
    select(row, { scroll });
  }
}

export function askForScore(row, { picked, start, afterSave }) {
  const { game } = row.dataset;
  openScorePad({
    format: formatOf(game),
    names: namesOn(row),
    result: resultOf(game),
    start,
    onSave(result) {
      // A live update may have replaced or removed the row while the pad was open.
      if (rowOf(game)) {
        enterAndAdvance(rowOf(game), result, { picked });
      } else {
        enter(game, result);
      }
      afterSave?.();
    },
  });
}

// Take a key that belongs to a score or to one of two games. Return whether it was such a key.
// `plain` is the result that the key stands for on an ordinary board.
export function takeScoreKey(row, key, plain) {
  const { game } = row.dataset;
  const { picked } = selection;
  const meaning = readKey(formatOf(game), resultOf(game), selection.typed, key, plain);
  if (!meaning) return false;
  if (meaning.result) {
    enterAndAdvance(row, meaning.result, { picked });
  } else if (meaning.typed) {
    selection.typed = meaning.typed;
  } else if (meaning.pad !== undefined) {
    askForScore(row, { picked, start: meaning.pad });
  }
  redraw();
  return true;
}

// Take the key typed after a slip's board number. Return whether that slip is done with.
export function takeSlipKey({ row, game }, key, plain, afterScorePad) {
  const format = formatOf(game);
  if (!format) {
    if (!plain) return false;
    return enter(game, plain);
  }
  if (hasScore(format)) {
    if (plain && (isForfeit(plain) || plain === "postponed")) {
      enter(game, plain);
    } else {
      askForScore(row, { picked: false, afterSave: afterScorePad });
    }
    return true;
  }
  const meaning = readKey(format, resultOf(game), selection.typed, key, plain);
  selection.typed = meaning?.typed ?? [];
  if (!meaning?.result) return false;
  enter(game, meaning.result);
  return !meaning.result.endsWith("open");
}

// Ask the server again about each question whose board now holds another result.
export function renewQuestions() {
  for (const item of outbox.items) {
    const question = outbox.questions.get(item.key);
    if (!question?.dataset.current) continue;
    const game = question.dataset.question;
    if (scoreOf(game) && savedResultOf(game) !== question.dataset.current) {
      outbox.askAgain(item);
    }
  }
}

// Handle the server's answer about an item of the outbox.
export function takeAnswer({ item, question, game, result }) {
  if (!question) {
    if (!item.ask) knownResults.set(game, result);
    return;
  }
  // A late answer must not take the selection or the focus from someone who has gone on typing.
  if (item.key !== lastEntered || dialog.open) return;
  forgetLastEntered();
  const correction = question.querySelector("a[data-dialog]");
  if (correction) {
    openDialog(correction.getAttribute("href"));
  } else if (!question.dataset.current) {
    select(rowOf(question.dataset.question), { focus: document.activeElement.matches("tr") });
  }
}

// The keys that mean the same on a board and in the bar for slips. Wins have other keys in each.
export const COMMON_RESULT_KEYS = {
  "=": "h-h",
  d: "h-h",
  "½": "h-h",
  "+": "1f-0f",
  "-": "0f-1f",
  x: "0f-0f",
  p: "postponed",
};
