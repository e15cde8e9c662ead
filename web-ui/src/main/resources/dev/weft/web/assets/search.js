// Moves through the hits of a search by keyboard.
import { one } from "./dom.js";

const box = one("#words", HTMLInputElement);
const mode = one("#mode", HTMLSelectElement);
const usualPrompt = box.placeholder;

function hits() {
  return [...document.querySelectorAll("a.hit")].filter((hit) => hit instanceof HTMLElement);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const all = hits();
  const item = document.activeElement?.closest("#results li");
  const at = all.findIndex((hit) => item?.contains(hit));
  if ((at < 0 && event.target !== box) || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (event.key === "ArrowDown") {
    (all[at + 1] ?? document.getElementById("more"))?.focus();
  } else if (event.key === "ArrowUp" && at >= 0) {
    (all[at - 1] ?? box).focus();
  } else if (event.key === "Escape" && at >= 0) {
    box.focus();
  } else if (event.key === " " && event.target === all[at]) {
    item?.querySelector("button")?.click();
  } else {
    return;
  }
  event.preventDefault();
}

function prompt() {
  box.placeholder =
    mode.value === "schema" ? "Columns with commas between them: customer name, city, price" : usualPrompt;
}

/** The hit that gets the focus when the results that had it are replaced: the first, or the first that is added. */
let next = -1;

prompt();
box.setSelectionRange(box.value.length, box.value.length);
mode.addEventListener("change", prompt);
document.addEventListener("keydown", onKey);
document.addEventListener("htmx:beforeSwap", () => {
  const focused = document.activeElement?.closest("#more, #results");
  next = focused ? (focused.id === "more" ? hits().length : 0) : -1;
});
document.addEventListener("htmx:afterSettle", () => {
  hits()[next]?.focus();
  one("#announced", HTMLElement).textContent = document.getElementById("tally")?.textContent ?? "";
});
