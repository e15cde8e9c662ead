@import dev.weft.web.page.Figures
@import dev.weft.web.page.match.MatchPages
@param MatchPages.Pairs page
!{var found = page.found(); var address = page.address();}
<div class="${found.figures().isPresent() ? "sitting" : "stack"}">
  <div class="stack">
    @if(found.pairs().isEmpty())
      <div class="empty">
        @if(page.paging().number() > 1)<h2>The list ends before this page</h2>
        @elseif(page.tab() == MatchPages.Tab.DOUBTS)<h2>Weft doubts no pair</h2><p>Pairs that are probably wrong, or wrongly missing, are listed here.</p>
        @else<h2>No pair was found</h2><p>${found.figures().flatMap(it -> it.whyEmpty()).orElse("None of the pairs that it compares reaches its threshold.")}</p>@endif
      </div>
    @endif
    @for(var pair : found.pairs())
      <article class="card stack">
        <div class="row">
          @if(pair.judgement().isPresent())
            !{boolean matched = pair.judgement().get().matched();}
            <span class="tag ${matched ? "good" : "doubt"}">${matched ? "a pair" : "not a pair"}</span>
            @if(pair.score().isPresent())<span>${Figures.percent(pair.score().getAsDouble())} chance</span>@endif
            <span class="grow hint">@for(var opinion : pair.judgement().get().opinions())<span class="tag">${opinion.by()}: ${opinion.same() ? "yes" : "no"}</span> @endfor</span>
            @if(page.mayWrite())@template.match.vote(page.vote(pair.judgement().get()))@endif
          @else<span>Similarity ${Figures.number(pair.score().orElse(0))}</span>@endif
        </div>
        @template.match.rows(pair.leftId(), pair.rightId(), pair.lines())
        @if(pair.judgement().isPresent())<p class="hint">${pair.judgement().get().why()}</p>@endif
      </article>
    @endfor
    @template.curation.pager(paging = page.paging(), total = found.total(), url = address.url("/match", "tab", page.tab()))
  </div>
  @if(found.figures().isPresent())
    <aside class="card stack" aria-labelledby="gain"><h3 id="gain">Where it stands</h3>@template.match.figures(found.figures().get())</aside>
  @endif
</div>
