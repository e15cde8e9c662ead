// The columns that the user has collected for the paths page. All tabs share them.

/** @returns {string[]} */
export function collected() {
  return JSON.parse(localStorage.getItem("columns") ?? "[]");
}

/** @param {string[]} columns */
export function collect(columns) {
  localStorage.setItem("columns", JSON.stringify([...new Set(columns)]));
  showCollected();
}

/** @param {string} column */
export function toggle(column) {
  const before = collected();
  collect(before.includes(column) ? before.filter((each) => each !== column) : [...before, column]);
}

/** Brings the menu and the buttons up to date. */
export function showCollected() {
  const columns = collected();
  const count = document.getElementById("collected");
  if (count?.parentElement instanceof HTMLAnchorElement) {
    count.textContent = String(columns.length);
    count.hidden = columns.length === 0;
    count.parentElement.search = new URLSearchParams(columns.map((column) => ["column", column])).toString();
  }
  for (const button of document.querySelectorAll("[data-collect]")) {
    const isIn = columns.includes(button.getAttribute("data-collect") ?? "");
    button.ariaPressed = String(isIn);
    button.textContent = isIn ? "Collected" : "Collect";
  }
}
