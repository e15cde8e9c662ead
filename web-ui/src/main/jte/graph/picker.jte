@param dev.weft.web.page.graph.GraphPage page
<link rel="stylesheet" href="/assets/drawing.css">
<h1>Graph</h1>
<p class="lead">Choose a table to see what it is linked to, and why.</p>
<div class="stack">
  <form class="row" role="search" action="/graph" hx-get="/graph" hx-trigger="input delay:150ms, submit"
      hx-target="#tables" hx-replace-url="true">
    <input class="grow" type="search" name="named" value="${page.named()}" aria-label="Find a table" placeholder="Part of a table's name"
        autocomplete="off" spellcheck="false" autofocus>
  </form>
  <div id="tables" aria-live="polite">@template.later(page.url("/graph"), "Counting the links…")</div>
</div>
