@param dev.weft.web.page.table.TableList list
<link rel="stylesheet" href="/assets/table.css">
<h1>Tables</h1>
<p class="lead">Every table and view, with its size and cleanliness when it was last looked at.</p>
@if(list.sources().isEmpty() && list.total() == 0)
  <div class="empty">
    <h2>This workspace has no sources yet</h2>
    <p>Add a database or a folder of files, and its tables appear here.</p>
    <a class="button primary" href="/sources">Add a source</a>
  </div>
@else
  <div class="stack">
    <form class="row" role="search" action="/tables" hx-get="/tables" hx-trigger="input delay:200ms, submit" hx-sync="this:queue last"
        hx-select="#tables" hx-target="#tables" hx-swap="outerHTML" hx-replace-url="true">
      <input class="grow" type="search" name="q" value="${list.filter().words()}" aria-label="Filter by name"
          placeholder="Filter by name" autocomplete="off" spellcheck="false" autofocus>
      <select name="source" aria-label="Source">
        <option value="">All sources</option>
        @for(var source : list.sources())
          <option value="${source.name()}" selected="${source.name().equals(list.filter().source())}">${source.name()}</option>
        @endfor
      </select>
    </form>
    <div id="tables">
      <%-- The delay spares the sources a question for each key that is typed. --%>
      <div hx-get="${list.url("/tables/asked", list.filter().page())}" hx-trigger="load delay:300ms">@template.table.list(list)</div>
    </div>
  </div>
@endif
