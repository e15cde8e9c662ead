@param dev.weft.web.page.sql.Asked asked
<div class="empty">
  <h2>Ask all your sources at once</h2>
  <p>Write PostgreSQL's SQL, and name a table as <code>source.table</code>. <kbd>Ctrl Space</kbd> completes names.</p>
  <p>Or start from <a href="/tables">a table</a>, or let Weft <a href="/paths">find the joins</a>.</p>
</div>
