@import dev.weft.mediator.Neighbourhood
@import dev.weft.web.page.graph.Around
@param Around around
<form id="filter" class="row" action="/graph" hx-get="/graph" hx-trigger="change, submit" hx-push-url="true" aria-label="Links to show">
  <input type="hidden" name="table" value="${around.page().table()}">
  @for(String open : around.page().open())<input type="hidden" name="open" value="${open}">@endfor
  @for(Neighbourhood.Kind kind : around.found().kinds())
    @if(kind.links() > 0)
      <label><input id="kind-${kind.name()}" type="checkbox" name="kind" value="${kind.name()}" checked="${kind.isAsked()}">
        ${kind.name().replace('-', ' ')} <span class="tag">${kind.links()}</span></label>
    @elseif(kind.isAsked())
      <input type="hidden" name="kind" value="${kind.name()}">
    @endif
  @endfor
  <input id="named" class="small" type="search" name="named" value="${around.page().named()}" autocomplete="off"
      aria-label="Only tables whose names hold" placeholder="Only tables named…">
</form>
<ul id="legend" class="row" aria-label="Legend" data-drawing="${around.drawing()}">
  @for(var table : around.stores())<li>@template.graph.store(table) ${table.name().source()}</li>@endfor
  <li><span class="stroke"></span> join, to the key</li>
  <li><span class="stroke dashed"></span> may be chance</li>
  <li><span class="stroke dotted"></span> alike</li>
</ul>
<div id="list" class="stack">
  @for(Neighbourhood.Opened opened : around.found().opened())@template.graph.opened(around, opened)@endfor
  @if(around.isFull())<p class="hint">${Neighbourhood.MOST_OPEN} tables are expanded, which is the most. Collapse one to expand another.</p>@endif
  @template.notes(around.found().notes())
</div>
