@import dev.weft.web.page.search.Query
@import dev.weft.web.page.search.SearchPage
@param SearchPage page
!{Query query = page.query();}
<link rel="stylesheet" href="/assets/search.css">
<script src="/assets/search.js" type="module"></script>
<h1>Find data in all your sources</h1>
<form id="search" class="stack" role="search" action="/" hx-get="/" hx-trigger="input delay:150ms, submit"
    hx-sync="this:queue last" hx-select="#results" hx-target="#results" hx-swap="outerHTML">
  <div class="row">
    <input id="words" class="grow" type="search" name="q" value="${query.words()}" aria-label="Words to search for"
        placeholder="A table, a column or a value" autocomplete="off" spellcheck="false" autofocus>
    <button class="primary">Search</button>
  </div>
  <div class="row filters">
    <label class="field"><span>Look for</span>
      <select id="mode" name="mode">
        <option value="">Names and values</option>
        <option value="schema" selected="${query.isSchema()}">A set of columns</option>
      </select></label>
    <label class="field"><span>Source</span>
      <select name="source">
        <option value="">All</option>
        @for(var source : page.sources())
          <option value="${source.name()}" selected="${source.name().equals(query.source())}">${source.name()}</option>
        @endfor
      </select></label>
    <label class="field"><span>Semantic type</span>
      <select name="type">
        <option value="">Any</option>
        @for(String type : page.types())<option selected="${type.equals(query.type())}">${type}</option>@endfor
      </select></label>
    <label class="field range"><span>Values from</span>
      <input name="from" value="${query.from()}" placeholder="10 or 2024-03" autocomplete="off"></label>
    <label class="field range"><span>Values to</span>
      <input name="to" value="${query.to()}" placeholder="99 or 2024-06" autocomplete="off"></label>
  </div>
</form>
<section id="results">
  @if(page.sources().isEmpty())
    <div class="empty">
      <h2>This workspace has no sources yet</h2>
      <p>Add a database or a folder of files. Weft profiles it, and finds what joins and what looks wrong.</p>
      <a class="button primary" href="/sources">Add a source</a>
    </div>
  @elseif(!page.isSearchable())
    <div class="empty">
      <h2>Nothing is profiled yet</h2>
      <p>A profile reads your sources once, so that their names and values can be searched.</p>
      @if(page.mayWrite())<button class="primary" hx-post="/sources/profile">Profile the sources</button>@endif
      <a class="button" href="/tables">Browse the tables</a>
    </div>
  @elseif(!page.problem().isEmpty())
    @template.problem(page.problem())
  @elseif(query.isEmpty())
    @template.search.start(page)
  @else
    @template.search.results(page)
  @endif
</section>
<p id="announced" class="unseen" role="status"></p>
