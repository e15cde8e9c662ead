@import dev.weft.web.page.Urls
@param dev.weft.web.page.graph.GraphPage page
<link rel="stylesheet" href="/assets/drawing.css">
<%-- Cytoscape adds a style element, which the policy forbids, unless it finds one with this id. --%>
<link id="__________cytoscape_stylesheet" rel="stylesheet" href="/assets/graph.css">
<script src="/webjars/cytoscape/3.33.1/dist/cytoscape.min.js" defer></script>
<script src="/assets/graph.js" type="module"></script>
<div class="row apart">
  <h1>Graph of <a href="${Urls.table(page.table())}">${page.table()}</a></h1>
  <a class="button" href="/graph">Choose another table</a>
</div>
<p class="hint">Click a table to expand or collapse it, and a link to see its evidence. The list does the same by keyboard.</p>
<div class="graph">
  <div class="frame">
    <div id="drawing" role="img" aria-label="The graph. The list beside it holds the same tables and links."></div>
    <div class="row zoom">
      <button class="small" type="button" data-zoom="1.3" aria-label="Zoom in">+</button>
      <button class="small" type="button" data-zoom="0.77" aria-label="Zoom out">−</button>
      <button id="fit" class="small" type="button">Fit</button>
    </div>
  </div>
  <div id="around" hx-get="${page.url("/graph")}" hx-trigger="load" hx-target="this" hx-sync="this:drop"><p class="loading">Reading the links…</p></div>
</div>
