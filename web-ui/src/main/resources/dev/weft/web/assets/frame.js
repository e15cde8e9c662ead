// What every page does.
import { showCollected, toggle } from "./basket.js";
import { complain, onContent, one } from "./dom.js";

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
  document.dispatchEvent(new Event("theme"));
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}

onContent(showCollected);
onContent(showLocalTimes);
addEventListener("storage", showCollected);
document.getElementById("theme")?.addEventListener("click", switchTheme);
// Following this link would replace what a page keeps after the # of its URL.
one("a.skip", HTMLElement).addEventListener("click", (event) => {
  event.preventDefault();
  one("#main", HTMLElement).focus();
});
document.addEventListener("click", ({ target }) => {
  const column = target instanceof Element && target.closest("[data-collect]")?.getAttribute("data-collect");
  if (column) {
    toggle(column);
  }
});
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event instanceof CustomEvent && event.detail.requestConfig.verb === "post") {
    document.getElementById("messages")?.replaceChildren();
  }
});
document.addEventListener("htmx:sendError", complain);
