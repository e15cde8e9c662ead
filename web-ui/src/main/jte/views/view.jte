@import dev.weft.web.page.Figures
@import dev.weft.mediator.ViewOutline
@import dev.weft.mediator.Views
@import dev.weft.web.page.Urls
@import dev.weft.web.page.views.ViewsPage
@param ViewOutline view
@param int number
@param boolean mayWrite
!{String sqlName = Views.sqlName(view.name());}
<article class="view card stack">
  <header class="row">
    <h2><a href="${Urls.table(sqlName)}">${view.name()}</a></h2>
    @if(view.stored().isPresent())
      !{ViewOutline.Stored stored = view.stored().get();}
      <span class="tag ${ViewsPage.tone(stored.state())}">${stored.state()}</span>
      <span class="hint grow">materialized@if(stored.rows().isPresent()), ${Figures.count(stored.rows().get(), "row")}@endif@if(!stored.why().isEmpty() && stored.lastFresh().isPresent()), last fresh <time datetime="${stored.lastFresh().get().toString()}"></time>@endif</span>
      @if(mayWrite)<button class="small ${stored.why().isEmpty() ? "" : "primary"}" hx-post="${Urls.of("/views/refresh", "name", view.name())}" aria-label="Refresh ${view.name()}">Refresh</button>@endif
    @else
      <span class="tag">not stored</span>
      <span class="hint grow">computed each time that it is read</span>
    @endif
    <a class="button small" href="${Urls.of("/sql", "q", "SELECT * FROM " + sqlName, "plain", view.stored().isPresent())}" aria-label="Query ${view.name()}">Query</a>
    @if(mayWrite)
      <a class="button small" href="${ViewsPage.edit(view)}" aria-label="Edit ${view.name()}">Edit</a>
      <a class="button small" href="${Urls.review(sqlName)}" aria-label="Review ${view.name()}">Review</a>
      @template.views.drop("drop-" + number, view.name())
    @endif
  </header>
  @if(view.stored().isPresent() && !view.stored().get().why().isEmpty())<p class="why">Why: @template.message(view.stored().get().why()).</p>@endif
  <div class="columns">
    <pre tabindex="0" aria-label="SQL of ${view.name()}">${view.sql()}</pre>
    <div>
      <h3 class="hint">Built from</h3>
      @if(view.builtFrom().isEmpty())<p class="hint">No table that Weft can name.</p>@else@template.views.parts(view.builtFrom())@endif
    </div>
  </div>
</article>
