@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.paths.Diagram
@import dev.weft.web.page.paths.Ranking
@param Ranking ranking
@param Ranking.Entry entry
!{var way = entry.way();}
<li id="way-${entry.letter()}" class="card stack way" data-ranks="${entry.rankByStop()}">
  <div class="row">
    <span class="count" title="Rank" data-by-stop="${entry.rankByStop()}">${way.ranks().get(ranking.stop())}</span>
    <h3 class="grow">@template.paths.key(entry)<span class="route">${entry.route()}</span></h3>
    @if(entry.mayBeChance())<span class="tag doubt">no foreign key: may be chance</span>@endif
    <a class="button primary" href="${Urls.sql(way.sql())}">Open in the editor</a>
    <a class="button" href="${Urls.review(way.sql())}">Review</a>
  </div>
  @template.paths.diagram(new Diagram(way, ranking.found().columns()))
  <dl class="figures">
    <div><dt>Rows</dt><dd>${Figures.number(way.rows())}</dd></div>
    <div><dt>Rows lost</dt><dd>${Figures.number(way.rowsLost())}</dd></div>
    <div><dt>Cleanliness</dt><dd>${entry.cleanliness(0)}</dd></div>
    @if(ranking.hasDoubts())
      <div><dt>After the budget</dt><dd data-by-stop="${entry.cleanlinessByStop()}">${entry.cleanliness(ranking.stop())}</dd></div>
      <div><dt>Cost of all checks</dt><dd>${Figures.number((long) Math.ceil(way.cost()))}</dd></div>
    @endif
  </dl>
  <p class="hint">About this way: ${way.why()}. The figures are ${entry.basis()}.</p>
  <pre>${way.sql()}</pre>
  @if(ranking.mayWrite())
    <details>
      <summary>Save as a view</summary>
      <form class="row" hx-post="/views/save">@template.views.save(way.sql(), false)</form>
    </details>
  @endif
</li>
