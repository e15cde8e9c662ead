@import dev.weft.web.page.Urls
@param dev.weft.web.page.sources.WriteBackPage page
@if(page.corrections().rows().isEmpty())
  <div class="empty">
    <h2>No corrections to write</h2>
    <p>Correct a cell in <a href="/sql">a query's result</a> or in <a href="/review">a review</a> first.</p>
  </div>
@elseif(page.isCopied())
  <p class="row">
    @if(page.mayWrite())
      <button id="copy" class="primary" hx-post="${Urls.of("/sources/write-back/copy", "name", page.source())}">Write corrected copies</button>
      <a id="download" class="button" href="${Urls.of("/api/write-back/download", "source", page.source())}">Download them</a>
    @endif
    <span>Files are never changed. Their copies are written into the workspace's folder.</span>
  </p>
  @template.listing(page.corrections())
@else
  <p>These are the updates of <code>weft write-back ${page.source()}</code>. No page changes a database, since undo cannot take that back.</p>
  @template.listing(page.corrections())
@endif
