@import dev.weft.mediator.Inventory
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@param TablePage.With<java.util.List<Inventory.Relation>> with
@if(with.part().isEmpty())
  <p class="hint">No other table joins this one or is like it.</p>
@else
  <ul class="items tall" tabindex="0" aria-label="Related tables">
    @for(Inventory.Relation relation : with.part())
      <li>
        <a href="${Urls.table(relation.other().toString())}">${relation.other().toString()}</a>
        <span class="tag">${Wording.role(relation)}</span>
        <p><code>${Wording.columns(relation)}</code></p>
        <p class="aside">${relation.why()}</p>
      </li>
    @endfor
  </ul>
  <p class="hint">The <a href="${Urls.graph(with.page().table().name())}">graph</a> has every link, to confirm or reject.</p>
@endif
