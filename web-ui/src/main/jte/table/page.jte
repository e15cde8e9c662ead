@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@param TablePage page
!{var table = page.table();}
<link rel="stylesheet" href="/assets/table.css">
<header class="row apart heading">
  <h1>${table.name()} @if(page.isView())<span class="tag">view</span>@endif</h1>
  <nav class="row" aria-label="More on this table">
    <a class="button primary" href="${Urls.sql("SELECT * FROM " + table.sqlName())}">Query</a>
    @if(table.profile().isPresent())<a class="button" href="${Urls.graph(table.name())}">Graph</a>@endif
    <a class="button" href="${Urls.review(table.name())}">Review</a>
    <a class="button" href="${Urls.of("/matches", "table", table.name())}">Match</a>
    @if(page.isView())<a class="button" href="/views">All views</a>
    @else<a class="button" href="${Urls.rules(table.name())}">Rules</a>@endif
  </nav>
</header>
@if(table.problem().isPresent())@template.problem(table.problem().get())@endif
@if(table.profile().isPresent())
  !{var profile = table.profile().get();}
  @if(!profile.comment().isEmpty())<p class="hint">${profile.comment()}</p>@endif
  <dl class="card facts">
    <div><dt>Rows when profiled</dt><dd>${Figures.number(profile.rows())}</dd></div>
    <div><dt>Columns</dt><dd>${table.columns().size()}</dd></div>
    <div><dt>Unique by</dt><dd>${profile.key().isEmpty() ? "no key" : String.join(", ", profile.key())}</dd></div>
    <div><dt>Cleanliness</dt><dd id="trust">@if(table.trust().isPresent())@template.table.trust(table.trust().get())@else not scored yet @endif</dd></div>
  </dl>
@elseif(page.isView())
  <pre class="definition" tabindex="0">${table.definition().get()}</pre>
@else
  <p class="card row apart">
    <span>This table is not profiled yet. A profile adds histograms, cleanliness and related tables.</span>
    <a class="button" href="/sources">Go to its source</a>
  </p>
@endif
@if(table.problem().isEmpty())
  <h2>Columns</h2>
  @template.table.columns(page)
  <section id="sample">
    <div class="row apart heading">
      <h2>Sample rows</h2>
      @if(table.trust().isPresent())
        <nav class="row" aria-label="Which rows">
          <a class="button small" href="${page.url("/table", false)}#sample" aria-current="${String.valueOf(!page.isSuspectsOnly())}">First rows</a>
          <a class="button small" href="${page.url("/table", true)}#sample" aria-current="${String.valueOf(page.isSuspectsOnly())}">Rows with errors</a>
        </nav>
      @endif
    </div>
    @template.later(page.url("/table/sample"), "Reading rows")
  </section>
  @if(!page.isView())
    <section id="corrections">
      <h2>Corrections</h2>
      @template.later(page.url("/table/corrections"), "Checking the corrections")
    </section>
  @endif
@endif
@if(table.profile().isPresent())
  <div class="columns">
    <section id="related">
      <h2>Related tables</h2>
      @template.later(page.url("/table/related"), "Following links")
    </section>
    <section id="extensions">
      <h2>Columns that could extend it</h2>
      @template.later(page.url("/table/extensions"), "Trying joins")
    </section>
  </div>
@endif
