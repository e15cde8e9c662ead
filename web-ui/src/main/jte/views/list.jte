@param dev.weft.web.page.views.ViewsPage page
<div id="views" class="stack">
  @if(page.views().isEmpty())
    <div class="empty">
      <h2>No views yet</h2>
      <p>Save a query from <a href="/sql">the editor</a>, or a join from <a href="/paths">the paths</a>.</p>
    </div>
  @elseif(page.mayWrite() && page.hasStored())
    <form class="row" method="post" action="/views/refresh" hx-post="/views/refresh">
      <button id="refresh-all" class="primary">Refresh all</button>
      <label><input type="checkbox" name="full"> Compute all rows anew</label>
    </form>
  @endif
  @for(int at = 0; at < page.views().size(); at++)@template.views.view(page.views().get(at), at, page.mayWrite())@endfor
  @template.notes(page.notes())
</div>
