// Updating a part of the page in place with idiomorph, so that the focus, the scrolling, typed text
// and open folds stay. The page loads static/vendor/idiomorph/ before its own scripts.

const OPTIONS = {
  callbacks: {
    // Skipping what is the same saves time, and leaves alone whatever was typed or ticked there.
    beforeNodeMorphed: (shown, fresh) => !shown.isEqualNode(fresh),
    beforeAttributeUpdated: (name, element) => !belongsToReader(name, element),
  },
};

// Whether the reader decides an attribute, rather than the server.
function belongsToReader(name, element) {
  if (name === "open") return true;
  return name === "value" && element === document.activeElement;
}

// idiomorph recognises an element by its id, so each that may hold the reader's state gets one.
// A row or a card is known by whom it is about, which `data-of` says; a fold or a form by its order.
function giveIds(region) {
  const counts = new Map();
  for (const element of region.querySelectorAll(":is([data-of], details, form):not([id])")) {
    const subject = element.dataset.of?.replaceAll(" ", "-") ?? "any";
    const name = `${region.id}-${element.localName}-${subject}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    element.id = `${name}-${count}`;
  }
}

// Make the element `shown` the same as `fresh`.
export function morph(shown, fresh) {
  const focused = document.activeElement;
  giveIds(shown);
  giveIds(fresh);
  Idiomorph.morph(shown, fresh, OPTIONS);
  // In most browsers an element that moves loses the focus. idiomorph gives it back to inputs only.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}
