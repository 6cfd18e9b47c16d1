// The hall screen's countdown. It goes by the server's clock, since the projector's computer may
// have the wrong time.

const ZERO_STAYS_S = 300;
const SOON_S = 300;
const CLOCK_TOLERANCE_MS = 2000;

const countdown = document.getElementById("countdown");
let serverAheadMs = 0;

export function noteServerTime(response) {
  // The header has whole seconds only, so it is half a second behind on average.
  const serverNow = Date.parse(response.headers.get("Date")) + 500;
  const aheadMs = serverNow - Date.now();
  if (Math.abs(aheadMs - serverAheadMs) > CLOCK_TOLERANCE_MS) serverAheadMs = aheadMs;
}

// As 4:05 or 1:04:05.
function clockText(totalSeconds) {
  const twoDigits = (number) => String(number).padStart(2, "0");
  const hours = Math.floor(totalSeconds / 3600);
  const minutes = Math.floor(totalSeconds / 60) % 60;
  const seconds = totalSeconds % 60;
  if (!hours) return `${minutes}:${twoDigits(seconds)}`;
  return `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
}

// Return whether the countdown came or went, which changes the room for the tables.
export function drawCountdown() {
  const endsAt = Number(document.getElementById("slides").dataset.countdown); // NaN without one.
  const now = (Date.now() + serverAheadMs) / 1000;
  const secondsLeft = Math.ceil(endsAt - now);
  const wasShown = !countdown.hidden;
  const isShown = secondsLeft > -ZERO_STAYS_S;
  countdown.hidden = !isShown;
  countdown.textContent = isShown ? clockText(Math.max(secondsLeft, 0)) : "";
  countdown.classList.toggle("soon", secondsLeft <= SOON_S);
  return wasShown !== isShown;
}
