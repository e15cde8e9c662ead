// The panel that shows where one cell of the grid comes from.
import { one } from "./dom.js";
import { cellAt, rowOf, stopAt } from "./sql-grid.js";
import { Pane } from "./sql-pane.js";

const panel = one("#panel", HTMLElement);
const pane = new Pane(one("#cell", HTMLElement));

/** @type {HTMLTableCellElement | undefined} */
let opened;

/**
 * @param {HTMLTableCellElement} cell
 * @param {URLSearchParams} query what the grid shows
 */
export async function openCell(cell, query) {
  opened?.removeAttribute("aria-selected");
  opened = cell;
  cell.ariaSelected = "true";
  stopAt(cell);
  panel.hidden = false;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  panel.focus();
  pane.say("Finding its sources", "loading");
  const body = new URLSearchParams(query);
  body.set("row", rowOf(cell).dataset.row ?? "");
  body.set("column", String(cell.cellIndex - 1));
  await pane.load("/sql/cell", body);
}

export function closeCell() {
  pane.cancel();
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  opened?.removeAttribute("aria-selected");
  if (hadFocus && opened) {
    (opened.isConnected ? opened : cellAt(rowOf(opened).sectionRowIndex + 1, opened.cellIndex))?.focus();
  }
  opened = undefined;
}

/**
 * Opens the same cell in a grid that was drawn anew, wherever its row now is, or closes if that has left the page.
 * @param {URLSearchParams} query
 */
export async function followCell(query) {
  const name = opened && rowOf(opened).dataset.row;
  if (!opened || !name) {
    return;
  }
  const rows = [...document.querySelectorAll(`#grid tr[data-row^="${name.split(".")[0]}."]`)];
  const row = rows.length === 1 ? rows[0] : rows.find((each) => each.getAttribute("data-row") === name);
  if (row instanceof HTMLTableRowElement) {
    await openCell(row.cells[opened.cellIndex], query);
  } else {
    closeCell();
  }
}

one("#close", HTMLElement).addEventListener("click", closeCell);
panel.parentElement?.addEventListener("keydown", ({ key }) => key === "Escape" && closeCell());
