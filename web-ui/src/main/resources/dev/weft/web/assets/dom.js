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

/**
 * Shows a failure above the page.
 * @param {string} message
 */
export function complain(message) {
  const problem = Object.assign(document.createElement("p"), {
    className: "problem",
    role: "alert",
    textContent: message,
  });
  one("#messages", HTMLElement).replaceChildren(problem);
}
