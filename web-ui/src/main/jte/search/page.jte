@import dev.weft.web.page.search.SearchPage
@param SearchPage page
<h1>Find data in all your sources</h1>
<form role="search" action="/" hx-get="/" hx-trigger="input delay:150ms, submit" hx-sync="this:replace"
    hx-select="#results" hx-target="#results" hx-swap="outerHTML" hx-replace-url="true">
  <input type="search" name="q" value="${page.words()}" aria-label="Words to search for"
      placeholder="A table, a column or a value" autocomplete="off" spellcheck="false" autofocus>
  <button>Search</button>
</form>
<div aria-live="polite">
  <section id="results">
    @if(!page.problem().isEmpty())
      <p class="problem" role="alert">${page.problem()}</p>
    @elseif(page.words().isEmpty())
      <p class="hint">Weft searches the names of tables and columns, and the values in them. Try a word that
        you expect in a heading, or the name of a customer, a product or a city.</p>
    @elseif(page.hits().isEmpty())
      <p class="hint">Nothing matches <strong>${page.words()}</strong>. Try fewer or other words. If your
        sources have changed, run <code>weft profile</code>.</p>
    @else
      <p class="count">${page.hits().size()} ${page.hits().size() == 1 ? "match" : "matches"}, best first</p>
      <ol class="items">
        @for(SearchPage.Hit hit : page.hits())
          <li>
            <h2>
              @if(hit.column().isEmpty())
                <strong>@template.search.marked(hit.table())</strong> <span class="tag">table</span>
              @else
                @template.search.marked(hit.table()).<strong>@template.search.marked(hit.column())</strong>
              @endif
            </h2>
            <meter max="100" value="${page.strength(hit)}" aria-label="Strength of the match"
                title="${page.strength(hit)}% of the best match"></meter>
            <p>@template.search.marked(hit.why())</p>
          </li>
        @endfor
      </ol>
    @endif
    @for(String note : page.notes())
      <p class="hint">${note}</p>
    @endfor
  </section>
</div>
