@param dev.weft.web.page.search.ShownHit hit
<div class="grow">
  @if(hit.isColumn())
    <a class="hit" href="${hit.url()}">@template.search.marked(hit.pieces("table")).<strong>@template.search.marked(hit.pieces("column"))</strong></a>
  @else
    <a class="hit" href="${hit.url()}"><strong>@template.search.marked(hit.pieces("table"))</strong></a> <span class="tag">table</span>
  @endif
  <p class="aside">@template.search.marked(hit.pieces("why"))</p>
</div>
