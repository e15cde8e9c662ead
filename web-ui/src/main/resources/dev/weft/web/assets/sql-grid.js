// Moves between the cells of a result. The grid is one stop for Tab.

/** @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {EventTarget | null} target */
function cellOf(target) {
  return target instanceof HTMLTableCellElement && target.matches("#grid td") ? target : undefined;
}

/**
 * The cell nearest to a place. Both count from 1, as headings come first.
 * @param {number} row
 * @param {number} column
 */
export function cellAt(row, column) {
  const grid = document.getElementById("grid");
  if (!(grid instanceof HTMLTableElement)) {
    return undefined;
  }
  const cells = grid.rows[Math.max(1, Math.min(row, grid.rows.length - 1))]?.cells;
  return cells?.[Math.max(1, Math.min(column, cells.length - 1))];
}

/** @param {HTMLTableCellElement} cell */
export function rowOf(cell) {
  return /** @type {HTMLTableRowElement} */ (cell.parentElement);
}

/**
 * Makes a cell the one that Tab comes to.
 * @param {HTMLTableCellElement | undefined} cell
 */
export function stopAt(cell) {
  document.querySelector("#grid td[tabindex='0']")?.setAttribute("tabindex", "-1");
  cell?.setAttribute("tabindex", "0");
}

/**
 * @param {HTMLElement} within
 * @param {(cell: HTMLTableCellElement) => void} open
 */
export function listen(within, open) {
  within.addEventListener("focusin", ({ target }) => {
    if (cellOf(target)) {
      stopAt(cellOf(target));
    }
  });
  within.addEventListener("click", ({ target }) => {
    const cell = cellOf(target);
    if (cell?.closest(".scored")) {
      open(cell);
    }
  });
  within.addEventListener("keydown", (event) => {
    const cell = cellOf(event.target);
    const move = MOVES[event.key];
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    if (move) {
      event.preventDefault();
      cellAt(rowOf(cell).rowIndex + move[0], cell.cellIndex + move[1])?.focus();
    } else if (event.key === "Enter") {
      cell.click();
    }
  });
}
