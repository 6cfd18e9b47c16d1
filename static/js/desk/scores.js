// Results that take more than one key: a score in games, points scored, and two games a round.
// Their codes are those of tournaments/rules/results.py.

const DRAW_KEYS = ["d", "=", "½"];
const GAMES_TO_WIN = { best_of_1: 1, best_of_3: 2, best_of_5: 3 };
const MOST_DRAWN_GAMES = 9;

const isDigit = (key) => /^\d$/.test(key);
const isUnfinished = (code) => code === "open" || code === "postponed";

export const isForfeit = (code) => code.includes("f");
export const gamesToWin = (format) => GAMES_TO_WIN[format] ?? 0;
export const hasScore = (format) => Boolean(format) && format !== "two_games";

// The code of a result with a score, such as "1-0:2-1", or "1-0:2-0-1" with one drawn game.
export function scoreCode(format, first, second, drawn) {
  const lead = format === "points_low" ? second - first : first - second;
  let outcome = "h-h";
  if (lead > 0) outcome = "1-0";
  if (lead < 0) outcome = "0-1";
  const figures = drawn ? [first, second, drawn] : [first, second];
  return `${outcome}:${figures.join("-")}`;
}

// Whether the server will refuse this result. `score` is the board's element, `boards` the desk's.
export function isImpossible(result, score, boards) {
  const { format, impossible = "" } = score?.dataset ?? {};
  const figures = result.split(":")[1];
  if (!figures) return impossible.split(" ").includes(result);
  if (gamesToWin(format)) {
    // The list of possible scores has one drawn game in place of any number.
    const listed = figures.replace(/^(\d+-\d+)-\d$/, "$1-1");
    return !boards.dataset.scores.split(" ").includes(listed);
  }
  return result.startsWith("h-h") && "noDraws" in boards.dataset;
}

function splitGames(result) {
  return result.includes(",") ? result.split(",") : [result, result];
}

function joinGames(first, second) {
  const neitherPlayed = first === second && (isUnfinished(first) || isForfeit(first));
  return neitherPlayed ? first : `${first},${second}`;
}

// The result of two games, with one of them (0 or 1) changed.
export function withGame(result, index, code) {
  const games = splitGames(result);
  games[index] = code;
  return joinGames(...games);
}

// What a key means on a board that holds `result`, after the keys in `typed`. `plain` is the result
// that the key stands for on an ordinary board. Return one of:
//   { result }  enter this result
//   { typed }   wait for more keys
//   { pad }     open the score pad with this text
//   {}          ignore the key
//   null        the key has no meaning of its own in this format
export function readKey(format, result, typed, key, plain) {
  if (format === "two_games") return readTwoGamesKey(result, typed, key, plain);
  if (!hasScore(format)) return null;
  if (!isDigit(key) && !DRAW_KEYS.includes(key)) return null;
  if (!gamesToWin(format)) return { pad: isDigit(key) ? key : "" };
  if (gamesToWin(format) === 1) return readSingleGameKey(key, plain);
  return readGamesWonKey(format, typed, key);
}

function readTwoGamesKey(result, typed, key, plain) {
  if (!plain || plain === "open") return null;
  if (typed.length) return { result: joinGames(typed[0].code, plain) };
  const [first, second] = splitGames(result);
  if (!isUnfinished(first) && isUnfinished(second)) return { result: joinGames(first, plain) };
  if (plain === "postponed") return { result: plain };
  if (isUnfinished(first)) return { result: joinGames(plain, first) };
  return { typed: [{ key, code: plain }] }; // A correction is sent whole.
}

function readSingleGameKey(key, plain) {
  if (key === "1") return { result: "1-0:1-0" };
  if (key === "0") return { result: "0-1:0-1" };
  if (plain === "h-h") return { result: "h-h:0-0-1" };
  return {};
}

// Two digits are the games won by each side. Every other key is one drawn game.
function readGamesWonKey(format, typed, key) {
  const keys = [...typed, { key }];
  const digits = keys.map((each) => each.key).filter(isDigit);
  if (digits.length < 2) return { typed: keys.slice(-(MOST_DRAWN_GAMES + 1)) };
  const drawn = Math.min(keys.length - 2, MOST_DRAWN_GAMES);
  return { result: scoreCode(format, Number(digits[0]), Number(digits[1]), drawn) };
}
