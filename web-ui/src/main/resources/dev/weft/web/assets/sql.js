// The SQL page: runs what the editor holds, and keeps it in the URL.
import { one } from "./dom.js";
import { Editor } from "./sql-editor.js";
import { cellAt, listen, stopAt } from "./sql-grid.js";
import { Pane, post, put } from "./sql-pane.js";
import { closeCell, followCell, openCell } from "./sql-panel.js";

/** A longer statement goes after the #, which is not sent to the server. */
const LONGEST_QUERY = 3500;
const OPTIONS = ["raw", "plain"];

const form = one("#query", HTMLFormElement);
const result = one("#result", HTMLElement);
const outcome = one("#outcome", HTMLElement);
const cancel = one("#cancel", HTMLElement);
const pane = new Pane(result);
const editor = new Editor(one("textarea", HTMLTextAreaElement, form), () => form.requestSubmit());
const option = (/** @type {string} */ name) => one(`[name=${name}]`, HTMLInputElement, form);

/** What the URL holds and the result shows. The editor may have moved on. */
let shown = new URLSearchParams();

function showBusy() {
  if (!pane.isBusy && document.activeElement === cancel) {
    editor.focus();
  }
  cancel.hidden = !pane.isBusy;
  one("#running", HTMLElement).hidden = !pane.isBusy;
}

/**
 * Tells whether the result is now shown.
 * @param {string} path
 * @param {Record<string, string>} more
 */
async function load(path, more = {}) {
  const loading = pane.load(path, new URLSearchParams({ ...Object.fromEntries(shown), ...more }));
  showBusy();
  const isShown = await loading;
  showBusy();
  if (isShown) {
    stopAt(cellAt(1, 1));
    const place = result.querySelector("[data-line]");
    if (place instanceof HTMLElement && editor.text === shown.get("q")) {
      editor.mark(Number(place.dataset.line), Number(place.dataset.column));
    }
  }
  return isShown;
}

/** @param {URLSearchParams} query */
function goTo(query) {
  if (query.toString() !== shown.toString()) {
    history.pushState(null, "", `/sql${query.toString().length > LONGEST_QUERY ? "#" : "?"}${query}`);
  }
  shown = query;
  closeCell();
}

/** @param {string} show */
function run(show) {
  const query = new URLSearchParams({ q: editor.text });
  for (const name of OPTIONS.filter((each) => option(each).checked)) {
    query.set(name, "true");
  }
  if (show !== "rows") {
    query.set("show", show);
  }
  goTo(query);
  editor.unmark();
  outcome.replaceChildren();
  one("#messages", HTMLElement).replaceChildren();
  load(show === "rows" ? "/sql/run" : "/sql/result");
}

/** Shows what the URL holds. It never runs a change. */
function restore() {
  const query = new URLSearchParams(location.hash.startsWith("#q=") ? location.hash.slice(1) : location.search);
  editor.text = query.get("q") ?? "";
  query.set("q", editor.text);
  for (const name of OPTIONS) {
    option(name).checked = query.get(name) === "true";
  }
  shown = query;
  closeCell();
  load("/sql/result");
}

/** @param {HTMLElement} button */
async function turn(button) {
  const query = new URLSearchParams(shown);
  const page = button.dataset.turn;
  query.set(page ? "page" : "all", page ?? "true");
  goTo(query);
  if (await load("/sql/result", page ? { stretch: one("#rows", HTMLElement).dataset.stretch ?? "" } : {})) {
    const again = document.querySelector(`#${button.id}:enabled`);
    (again instanceof HTMLElement ? again : cellAt(1, 1))?.focus();
  }
}

/**
 * Sends an answer on a source cell, or its undoing, and shows the result as it then is.
 * @param {HTMLFormElement} change
 * @param {HTMLElement | null} button
 */
async function save(change, button) {
  const body = new URLSearchParams([...new FormData(change, button)].map(([name, value]) => [name, String(value)]));
  change.ariaBusy = "true";
  const part = await post(change.action, body);
  change.ariaBusy = "false";
  if (part?.isRefused) {
    put(change.querySelector(".refused") ?? outcome, part.html);
  } else if (part) {
    put(outcome, part.html);
    const before = document.getElementById("rows")?.dataset.cleanliness ?? "";
    const { scrollTop = 0, scrollLeft = 0 } = result.querySelector(".scroll") ?? {};
    if (await load("/sql/result", { before })) {
      result.querySelector(".scroll")?.scrollTo(scrollLeft, scrollTop);
      await followCell(shown);
    }
  }
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target === form) {
    event.preventDefault();
    run(submitter?.getAttribute("value") ?? "rows");
  } else if (target instanceof HTMLFormElement && target.hasAttribute("data-change")) {
    event.preventDefault();
    if (target.ariaBusy !== "true") {
      save(target, submitter);
    }
  }
});
cancel.addEventListener("click", () => {
  pane.cancel();
  closeCell();
  pane.say("The query was cancelled.", "empty");
  showBusy();
});
result.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("[data-turn], #all")) {
    turn(target);
  }
});
listen(result, (cell) => pane.isBusy || openCell(cell, shown));
addEventListener("popstate", restore);
restore();
editor.focus();
