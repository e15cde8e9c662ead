@import dev.weft.web.page.Figures
<%-- The URL has a query already. A part is paged in its place, and anything else by links. --%>
@param dev.weft.web.page.curation.Paging paging
@param long total
@param String url
@param boolean isPart = false
!{String previous = url + "&page=" + (paging.number() - 1); String next = url + "&page=" + (paging.number() + 1);}
<nav class="row pager" aria-label="Pages of the list">
  @if(paging.skipped() < total)
    <span class="hint">${Figures.number(paging.skipped() + 1)} to ${Figures.number(paging.end(total))} of ${Figures.number(total)}</span>
  @endif
  @if(paging.number() > 1)
    @if(isPart)<button class="small" hx-get="${previous}" hx-target="closest .paged">Previous</button>
    @else<a class="button small" href="${previous}">Previous</a>@endif
  @endif
  @if(paging.end(total) < total)
    @if(isPart)<button class="small" hx-get="${next}" hx-target="closest .paged" autofocus="${paging.number() > 1}">Next</button>
    @else<a class="button small" href="${next}">Next</a>@endif
  @endif
</nav>
