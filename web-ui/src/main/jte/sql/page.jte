@param dev.weft.web.page.sql.Asked asked
!{String library = "/webjars/codemirror/5.65.19/";}
<link rel="stylesheet" href="${library}lib/codemirror.css">
<link rel="stylesheet" href="${library}addon/hint/show-hint.css">
<link rel="stylesheet" href="/assets/sql.css">
<script src="${library}lib/codemirror.js" defer></script>
<script src="${library}mode/sql/sql.js" defer></script>
<script src="${library}addon/hint/show-hint.js" defer></script>
<script src="${library}addon/edit/matchbrackets.js" defer></script>
<script src="${library}addon/display/placeholder.js" defer></script>
<script src="/assets/sql.js" type="module"></script>
<h1>SQL</h1>
<div class="stack">
  <form id="query" class="stack" autocomplete="off">
    <%-- A browser drops the first line break here, which must not be the statement's own. --%>
    <textarea name="q" aria-label="Statement" placeholder="SELECT * FROM source.table">${"\n" + asked.text()}</textarea>
    <div class="row">
      <button id="run" class="primary" name="show" value="rows">Run <kbd>Ctrl ↵</kbd></button>
      <button id="plan" name="show" value="plan" title="Draw what each store is sent">Plan</button>
      <button id="analyze" name="show" value="analyze" title="Run the query, and draw its plan with rows and times">Analyze</button>
      <button id="cancel" class="danger" type="button" hidden>Cancel</button>
      <span id="running" class="loading" role="status" hidden>Running</span>
      <span class="grow"></span>
      <label title="Read tables as they are stored, without corrections and rules"><input type="checkbox" name="raw" value="true" checked="${asked.raw()}"> Raw tables</label>
      <label title="Faster, and materialized views give their stored rows, but cells are not shaded and cannot be opened"><input type="checkbox" name="plain" value="true" checked="${asked.plain()}"> No scores</label>
    </div>
  </form>
  <div id="outcome" aria-live="polite"></div>
  <div class="answer">
    <section id="result" aria-label="Result"></section>
    <aside id="panel" class="card" aria-label="Where the cell comes from" tabindex="-1" hidden>
      <button id="close" class="small" type="button">Close <kbd>Esc</kbd></button>
      <div id="cell"></div>
    </aside>
  </div>
</div>
