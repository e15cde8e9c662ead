/**
 * The element that a page is sure to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function one(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page has no ${selector}`);
  }
  return element;
}

/**
 * Runs now, and whenever htmx has put a part into the page.
 * @param {() => void} action
 */
export function onContent(action) {
  action();
  document.addEventListener("htmx:afterSettle", action);
}

/** Says above the page that a request got no answer, until one does. */
export function complain() {
  const problem = Object.assign(document.createElement("p"), {
    className: "problem",
    role: "alert",
    textContent: "Weft does not answer. Is `weft serve` still running?",
  });
  one("#messages", HTMLElement).replaceChildren(problem);
  document.addEventListener("htmx:afterSettle", () => problem.remove(), { once: true });
}
