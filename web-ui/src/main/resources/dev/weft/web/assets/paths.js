// The paths page: keeps the collected columns in step with it, and shows what the server worked out for each budget.
import { collect, collected } from "./basket.js";
import { one } from "./dom.js";

/**
 * @param {Element} element
 * @param {string} attribute one that has a value for each stop of the slider
 * @param {number} stop
 */
function valueAt(element, attribute, stop) {
  return element.getAttribute(attribute)?.split("|")[stop] ?? "";
}

/** @param {number} stop */
function showStop(stop) {
  for (const figure of document.querySelectorAll("[data-by-stop]")) {
    figure.textContent = valueAt(figure, "data-by-stop", stop);
  }
  for (const list of document.querySelectorAll("#ways, #ranking tbody")) {
    const rank = (/** @type {Element} */ way) => Number(valueAt(way, "data-ranks", stop));
    list.append(...[...list.children].sort((a, b) => rank(a) - rank(b)));
  }
  const spent = one("#spent", SVGLineElement);
  for (const curve of document.querySelectorAll(".chart .curve")) {
    const { x, y } = one("polyline", SVGPolylineElement, curve).points.getItem(stop);
    const dot = one("circle", SVGCircleElement, curve);
    for (const length of [dot.cx, spent.x1, spent.x2]) {
      length.baseVal.value = x;
    }
    dot.cy.baseVal.value = y;
  }
}

/**
 * @param {string} address
 * @param {string} budget
 */
function withBudget(address, budget) {
  const url = new URL(address);
  url.searchParams.set("budget", budget);
  return url.href;
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "budget") {
    showStop(target.valueAsNumber);
    target.ariaValueText = one("#checks", HTMLElement).textContent;
    const budget = valueAt(target, "data-budgets", target.valueAsNumber);
    history.replaceState(history.state, "", withBudget(location.href, budget));
    const more = document.getElementById("more");
    if (more instanceof HTMLAnchorElement) {
      more.href = withBudget(more.href, budget);
    }
  }
});

// Only an edit changes what is collected, so that following someone's link loses nothing.
document.addEventListener("click", ({ target }) => {
  const edit = target instanceof Element && target.closest("[data-recollect]");
  if (edit instanceof HTMLAnchorElement) {
    collect(new URL(edit.href).searchParams.getAll("column"));
  }
});

if (!document.getElementById("columns") && collected().length > 0) {
  location.replace(`/paths?${new URLSearchParams(collected().map((column) => ["column", column]))}`);
}
