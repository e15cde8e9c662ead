@import dev.weft.web.page.Figures
@import dev.weft.mediator.Inventory
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@param TablePage.With<java.util.List<Inventory.Relation>> with
@if(with.part().isEmpty())
  <p class="hint">No other table joins this one or is like it.</p>
@else
  <ul class="items tall" tabindex="0" aria-label="Related tables">
    @for(Inventory.Relation relation : with.part().stream().limit(TablePage.MOST_RELATED).toList())
      <li>
        <a href="${Urls.table(relation.other().toString())}">${relation.other().toString()}</a>
        <span class="tag">${Wording.role(relation)}</span>
        <p><code>${Wording.columns(relation)}</code></p>
        <p class="aside">${relation.why()}</p>
      </li>
    @endfor
  </ul>
  <p class="hint">
    @if(with.part().size() > TablePage.MOST_RELATED)These are ${TablePage.MOST_RELATED} of ${Figures.number(with.part().size())}.@endif
    The <a href="${Urls.graph(with.page().table().name())}">graph</a> has every link, to confirm or reject.</p>
@endif
