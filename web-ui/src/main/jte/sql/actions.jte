@import dev.weft.web.page.Urls
@param dev.weft.web.page.sql.Grid grid
!{var asked = grid.stretch().asked();}
<div class="row">
  <button id="download" class="small" type="button" popovertarget="downloading">Download</button>
  @if(grid.mayWrite() && !asked.raw())
    <button id="save" class="small" type="button" popovertarget="saving">Save as a view</button>
    <a class="button small" href="${Urls.review(asked.text())}">Review</a>
  @endif
  <form id="downloading" class="card" popover method="post" action="/api/sql/download" target="_blank">
    <input type="hidden" name="sql" value="${asked.text()}">
    <input type="hidden" name="raw" value="${String.valueOf(asked.raw())}">
    <div class="stack">
      <h3>Download all rows</h3>
      <div class="row">
        <button name="format" value="xlsx" autofocus>Excel (xlsx)</button>
        <button name="format" value="csv">CSV</button>
        <button name="format" value="parquet">Parquet</button>
      </div>
    </div>
  </form>
  <form id="saving" class="card" popover hx-post="/views/save">
    <div class="stack">
      <h3>Save this query as a view</h3>
      @template.views.save(asked.text(), true)
    </div>
  </form>
</div>
