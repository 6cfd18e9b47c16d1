// The form for a new event: its rounds and time control follow its kind and its players, until the
// director types them.

const form = document.getElementById("new-event");
const { planned_rounds: rounds, time_control: timeControl, kind } = form.elements;
const suggestedRounds = document.getElementById("suggested-rounds");
const timeControlByKind = JSON.parse(document.getElementById("time-controls").textContent);
let offeredTimeControl = timeControlByKind[kind.value] ?? "";

function showSuggestedRounds() {
  const suggestion = suggestedRounds.firstElementChild.dataset;
  rounds.placeholder = suggestion.rounds;
  rounds.disabled = "fixed" in suggestion;
  if (rounds.disabled) rounds.value = "";
}

function offerTimeControl() {
  const untouched = timeControl.value === offeredTimeControl;
  offeredTimeControl = timeControlByKind[kind.value] ?? "";
  if (untouched) timeControl.value = offeredTimeControl;
  timeControl.dispatchEvent(new Event("input"));
}

suggestedRounds.addEventListener("htmx:afterSwap", showSuggestedRounds);
form.addEventListener("change", (event) => {
  if (event.target.name === "kind") offerTimeControl();
});

showSuggestedRounds();
// A question about the time control would otherwise be out of sight, further down.
form.querySelector('[aria-invalid="true"]')?.focus();
