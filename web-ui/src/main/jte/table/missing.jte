@import dev.weft.web.page.Urls
@param String name
<h1>${name}</h1>
<div class="empty">
  <h2>There is no table or view of this name</h2>
  <p>It may have been renamed or dropped, or it may be on another branch.</p>
  <a class="button primary" href="${Urls.of("/", "q", name)}">Search for it</a> <a class="button" href="/tables">All tables</a>
</div>
