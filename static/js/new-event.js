// The rounds and the time control of a new event follow its kind and its players, until the director types them.
const form = document.getElementById("new-event");
const { planned_rounds: rounds, time_control: timeControl, kind } = form.elements;
const suggestion = document.getElementById("suggested-rounds");
const lastUsed = JSON.parse(document.getElementById("time-controls").textContent);
let offered = lastUsed[kind.value] ?? "";

function showSuggestion() {
  const facts = suggestion.firstElementChild.dataset;
  rounds.placeholder = facts.rounds;
  rounds.disabled = "fixed" in facts;
  if (rounds.disabled) rounds.value = "";
}
showSuggestion();
suggestion.addEventListener("htmx:afterSwap", showSuggestion);

form.addEventListener("change", (event) => {
  if (event.target.name !== "kind") return;
  const untouched = timeControl.value === offered;
  offered = lastUsed[kind.value] ?? "";
  if (untouched) timeControl.value = offered;
  timeControl.dispatchEvent(new Event("input"));
});

// A question about the time control would otherwise be below the fold.
form.querySelector('[aria-invalid="true"]')?.focus();
