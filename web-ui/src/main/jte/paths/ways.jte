@import dev.weft.adapters.data.ColumnName
@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.paths.Ranking
@param Ranking ranking
@if(ranking.found().ways().isEmpty())
  <div class="empty">
    <h2>No chain of links connects these tables</h2>
    <p>Remove a column, pair their rows with a <a href="/matches">match</a>, or see what each table is linked to:</p>
    <p>
      @for(var table : ranking.found().columns().stream().map(ColumnName::table).distinct().toList())
        <a class="button small" href="${Urls.graph(table.toString())}">${table.toString()}</a>
      @endfor
    </p>
  </div>
@else
  @if(ranking.hasDoubts())
    <h2>Cleanliness against cost</h2>
    @template.paths.budget(ranking)
  @endif
  <h2>${Figures.count(ranking.found().ways().size(), "way")} to join them@if(ranking.found().ways().size() > 1), best first@endif</h2>
  @if(!ranking.hasDoubts())<p class="hint">No cell behind these results is doubted, so there is nothing to spend checks on.</p>@endif
  <ol id="ways" class="stack">
    @for(Ranking.Entry entry : ranking.entries())@template.paths.way(ranking, entry)@endfor
  </ol>
  @if(ranking.found().hasMore())
    @if(ranking.page().mayShowMore())<p><a id="more" class="button" href="${ranking.page().moreUrl()}">Show more ways</a></p>
    @else<p class="hint">There are more ways. Add a column of a table that the way must pass through.</p>@endif
  @endif
@endif
@template.notes(ranking.found().notes())
