@import dev.weft.web.page.Urls
@import dev.weft.web.page.search.*
@param SearchPage page
!{Query query = page.query();}
@if(page.hits().isEmpty())
  <div class="empty">
    <h2 id="tally">Nothing matches ${query.words()}</h2>
    <p>Try fewer or other words. If your sources have changed, <a href="/sources">profile them again</a>.</p>
    @if(query.isFiltered())<a class="button" href="${query.unfiltered().url()}">Clear the filters</a>@endif
  </div>
@else
  <p class="row apart hint">
    <span><span id="tally">${page.tally()}</span>@if(query.isFiltered()) · <a href="${query.unfiltered().url()}">Clear the filters</a>@endif</span>
    <span><kbd>↓</kbd> <kbd>↑</kbd> move · <kbd>Enter</kbd> open · <kbd>Space</kbd> collect</span>
  </p>
  @if(query.isSchema())
    @for(Group group : page.shownGroups())
      <ul class="items group">
        <li class="row">
          <h3 class="grow">${String.join(" + ", group.tables())}</h3>
          @if(!group.missing().isEmpty())<span class="tag doubt">lacks ${String.join(", ", group.missing())}</span>@endif
          @if(group.tables().size() > 1)<a class="button small" href="${Urls.paths(group.columns())}">Join these</a>@endif
        </li>
        @for(ShownHit hit : group.hits())
          <li class="row">
            <span class="wanted">${hit.isColumn() ? hit.row().text("wanted") : "by way of"}</span>
            @template.search.hit(hit)
            @if(hit.isColumn())@template.collect(hit.name())@endif
          </li>
        @endfor
      </ul>
    @endfor
  @else
    <ol class="items">
      @for(ShownHit hit : page.shownHits())
        <li class="row">
          @template.search.hit(hit)
          <meter max="100" value="${page.strength(hit)}" aria-label="Strength of the match" title="${page.strength(hit)}% of the best match"></meter>
          <span class="action">@if(hit.isColumn())@template.collect(hit.name())@endif</span>
        </li>
      @endfor
    </ol>
  @endif
  @if(page.hasMore() && query.longer().isPresent())
    <p><button id="more" hx-get="${query.longer().get().url()}" hx-sync="#search:queue last" hx-select="#results" hx-target="#results" hx-swap="outerHTML">Show more</button></p>
  @elseif(page.hasMore())
    <p class="hint">There are more. Add a word or a filter to narrow them down.</p>
  @endif
@endif
@if(!page.unprofiled().isEmpty())
  <p class="hint">Not searched until <a href="/sources">profiled</a>: ${String.join(", ", page.unprofiled())}.</p>
@endif
