@param boolean isFirst
@param java.util.List<java.nio.file.Path> roots
<h2>Add a source</h2>
<div class="columns">
  <form id="add" class="card stack" method="post" action="/sources/add" hx-post="/sources/add" hx-target="#refused" hx-sync="this:drop" autocomplete="off" spellcheck="false">
    <div class="pair">
      <label class="field"><span>Name in SQL</span><input name="name" required placeholder="crm" autofocus="${isFirst}"></label>
      <label class="field"><span>Location</span><input name="location" required placeholder="A URL, a folder or a file" aria-describedby="locations"></label>
    </div>
    <details>
      <summary>Choose what Weft may read</summary>
      <div class="stack">
        <p class="hint">One a line: a schema, a table or <code>table.column</code>, where <code>*</code> is any text.</p>
        <label class="field"><span>Include only</span><textarea name="include" rows="2" placeholder="sales.*"></textarea></label>
        <label class="field"><span>Exclude: never queried, profiled or indexed</span><textarea name="exclude" rows="2" placeholder="*.salary"></textarea></label>
      </div>
    </details>
    <div id="refused"></div>
    <p><button class="primary">Test and add</button></p>
  </form>
  <div id="locations">
    <dl>
      <dt>PostgreSQL</dt><dd><code>postgresql://user:password@host:5432/crm</code></dd>
      <dt>MySQL, MariaDB</dt><dd><code>mysql://user:password@host:3306/shop</code></dd>
      <dt>MongoDB</dt><dd><code>mongodb://user:password@host:27017/shop</code></dd>
      <dt>Trino</dt><dd><code>trino://user@host:8080/catalog</code></dd>
      <dt>SQLite</dt><dd><code>crm.sqlite</code></dd>
      <dt>Files</dt><dd><code>exports</code> or <code>exports/*.csv</code></dd>
    </dl>
    <p class="hint">Files may be CSV, xlsx, JSON or Parquet. A relative path starts at the workspace, and a path must lie in
      @for(int at = 0; at < roots.size(); at++)${at == 0 ? "" : " or "}<code>${roots.get(at).toString()}</code>@endfor.
      Whoever starts the server can allow more folders with <code>--root</code>.</p>
    <p class="hint">Any other database needs its JDBC driver, which only <code>weft add --driver</code> can name.</p>
    <p class="hint">A password is kept apart from the settings, and never shown again.</p>
  </div>
</div>
