@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.page.search.SearchPage page
<p class="hint">
  @if(page.query().isSchema())
    Name the columns that you need, with commas between them. Weft finds a table that has them, or tables that join.
  @else
    Type a word from a heading, or any value: a customer, a product, a city. Small misspellings do not matter.
    Collect columns as you go, and <a href="/paths">Paths</a> shows how they join.
  @endif
</p>
<h2>Sources</h2>
<div class="sources">
  @for(var source : page.sources())
    <a class="card" href="${source.isProfiled() ? Urls.of("/tables", "source", source.name()) : "/sources"}">
      <strong>${source.name()}</strong>
      <span class="aside">${source.isProfiled() ? Figures.count(source.tables().size(), "table") : "Not profiled yet"}</span>
    </a>
  @endfor
  <a class="card add" href="/sources">Manage sources</a>
</div>
@template.later("/overview", "Looking through the tables")
