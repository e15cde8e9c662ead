@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.page.search.Overview overview
<div class="columns">
  @if(!overview.central().isEmpty())
    <section>
      <h2>Tables to start from</h2>
      <ul class="items">
        @for(var table : overview.central())
          <li class="row">
            <a class="grow" href="${Urls.table(table.name())}">${table.name()}</a>
            @if(table.size().isPresent())<span class="aside">${Figures.count(table.size().get().rows(), "row")}</span>@endif
            <a class="button small" href="${Urls.graph(table.name())}" aria-label="Graph of ${table.name()}">Graph</a>
          </li>
        @endfor
      </ul>
      <p class="hint">Those with the most joins come first. <a href="/tables">All tables</a></p>
    </section>
  @endif
  @if(!overview.suspect().isEmpty())
    <section>
      <h2>Most in need of cleaning</h2>
      <ul class="items">
        @for(var table : overview.suspect())
          <li class="row">
            <a class="grow" href="${Urls.table(table.name())}">${table.name()}</a>
            @if(table.trust().isPresent())<span class="aside">${Figures.count(table.trust().get().suspects(), "suspect cell")}</span>@endif
            <a class="button small" href="${Urls.review(table.name())}" aria-label="Review ${table.name()}">Review</a>
          </li>
        @endfor
      </ul>
      <p class="hint">A suspect cell is more likely wrong than right.</p>
    </section>
  @endif
</div>
