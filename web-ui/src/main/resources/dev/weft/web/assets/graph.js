// Draws what the list on the graph page holds. A click in the drawing works the list, which holds all state.
import { onContent, one } from "./dom.js";

/**
 * @typedef {{id: string, label: string, tone: string, shape: string, open: boolean, centre: boolean}} Table
 * @typedef {{id: string, source: string, target: string, kind: string, join: boolean, confirmed: boolean}} Line
 */

const MARGIN = 30;
const LARGEST_FIT = 1.25;

const container = one("#drawing", HTMLElement);
const graph = cytoscape({ container, minZoom: 0.15, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false });
let drawn = "";
let listScroll = 0;

function paint() {
  const { color, backgroundColor, borderTopColor: muted, outlineColor: accent } = getComputedStyle(container);
  const tones = [...document.querySelectorAll("#legend .store")].map((store) => ({
    selector: `node[tone = "${store.classList[1]}"]`,
    style: { "background-color": getComputedStyle(store).color },
  }));
  graph.style([
    {
      selector: "node",
      style: {
        label: "data(label)",
        shape: "data(shape)",
        width: 20,
        height: 20,
        color,
        "font-family": "system-ui, sans-serif",
        "font-size": 13,
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-wrap": "ellipsis",
        "text-max-width": 150,
        "text-outline-color": backgroundColor,
        "text-outline-width": 2,
      },
    },
    ...tones,
    {
      selector: "node[?open]",
      style: { width: 30, height: 30, "border-width": 2, "border-color": color, "font-weight": "bold" },
    },
    {
      selector: "edge",
      style: {
        width: 1.5,
        "curve-style": "bezier",
        "source-endpoint": "outside-to-node-or-label",
        "target-endpoint": "outside-to-node-or-label",
        "control-point-step-size": 18,
        "line-style": "dotted",
        "line-color": muted,
        "target-arrow-color": muted,
      },
    },
    { selector: "edge[?join]", style: { "line-style": "solid", "target-arrow-shape": "triangle" } },
    { selector: 'edge[kind = "inclusion"]', style: { "line-style": "dashed", width: 1 } },
    { selector: "edge[?confirmed]", style: { width: 3 } },
    { selector: "edge.shown", style: { width: 4, "line-color": accent, "target-arrow-color": accent } },
  ]);
}

function fit() {
  graph.fit(undefined, MARGIN);
  graph.zoom(Math.min(graph.zoom(), LARGEST_FIT));
  graph.center();
}

/** Labels are wide, so a tall drawing is spread over the room beside it. */
function widen() {
  const { w, h } = graph.elements().boundingBox();
  const stretch = Math.max(1, Math.min(2, container.clientWidth / container.clientHeight / (w / h)));
  graph.nodes().positions((node) => ({ x: node.position().x * stretch, y: node.position().y }));
}

/**
 * Rings round the middle table. Where others are expanded too, forces then pull each one's neighbours to it.
 * @param {Table[]} tables
 */
function arrange(tables) {
  const ringed = tables.length - 1;
  const radius = Math.max(150, ringed * 13);
  tables.forEach((table, place) => {
    const angle = (2 * Math.PI * (place - 1)) / ringed;
    const reach = table.centre ? 0 : radius * (ringed > 12 && place % 2 === 0 ? 0.68 : 1);
    graph
      .getElementById(table.id)
      .position(reach ? { x: 1.1 * reach * Math.cos(angle), y: reach * Math.sin(angle) } : { x: 0, y: 0 });
  });
  if (tables.filter((table) => table.open).length > 1) {
    graph
      .layout({
        name: "cose",
        animate: false,
        nodeDimensionsIncludeLabels: true,
        idealEdgeLength: 70,
        nodeRepulsion: 12000,
        numIter: 400,
      })
      .run();
    widen();
  }
  fit();
}

function shownLink() {
  return document.querySelector("details[data-link][open]");
}

function markShownLink() {
  const id = shownLink()?.getAttribute("data-link");
  graph.edges().removeClass("shown");
  if (id) {
    graph.getElementById(id).addClass("shown");
  }
  return id;
}

function draw() {
  const drawing = document.getElementById("legend")?.dataset.drawing;
  if (!drawing) {
    return;
  }
  one("#list", HTMLElement).scrollTop = listScroll;
  if (drawing !== drawn) {
    drawn = drawing;
    /** @type {{nodes: Table[], lines: Line[]}} */
    const { nodes, lines } = JSON.parse(drawing);
    graph.resize();
    graph.elements().remove();
    graph.add([...nodes, ...lines].map((data) => ({ data })));
    paint();
    arrange(nodes);
  }
  markShownLink();
  shownLink()?.scrollIntoView({ block: "nearest" });
}

graph.on("tap", "node", ({ target }) => {
  const toggle = document.querySelector(`[data-table="${target.id()}"]`);
  if (toggle instanceof HTMLElement) {
    toggle.click();
  }
});
graph.on("tap", "edge", ({ target }) => {
  const evidence = one(`[data-link="${target.id()}"]`, HTMLDetailsElement);
  evidence.open = true;
  one("summary", HTMLElement, evidence).focus();
  evidence.scrollIntoView({ block: "nearest" });
});
graph.on("resize", fit);
graph.on("mouseover", "node, edge", () => container.classList.add("pointing"));
graph.on("mouseout", "node, edge", () => container.classList.remove("pointing"));

one("#around", HTMLElement).addEventListener(
  "toggle",
  () => {
    const id = markShownLink();
    const url = new URL(location.href);
    url.searchParams.delete("link");
    if (id) {
      url.searchParams.set("link", id);
    }
    history.replaceState(history.state, "", url);
  },
  { capture: true },
);
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () =>
    graph.zoom({
      level: graph.zoom() * Number(button.getAttribute("data-zoom")),
      renderedPosition: { x: container.clientWidth / 2, y: container.clientHeight / 2 },
    }),
  );
}
one("#fit", HTMLElement).addEventListener("click", fit);
document.addEventListener("htmx:beforeSwap", () => {
  listScroll = document.getElementById("list")?.scrollTop ?? 0;
});
document.addEventListener("theme", paint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
onContent(draw);
