// Small helpers for the document, shared by the director's scripts.

export function createElement(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

// An element to send htmx requests from. Polls replace most of the page, and htmx drops a request
// whose source has gone.
export function createRequestSource() {
  const source = createElement("div", { hidden: true });
  document.body.append(source);
  return source;
}

// Whether the server itself answered a request: it was reached, and did not fail.
export function wasAnswered(xhr) {
  return xhr.status > 0 && xhr.status < 500;
}
