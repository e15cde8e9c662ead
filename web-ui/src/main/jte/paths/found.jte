@import dev.weft.web.page.paths.FoundColumns
@param FoundColumns found
@if(!found.offers().isEmpty())
  <ul class="items offers">
    @for(FoundColumns.Offer offer : found.offers())
      <li class="row">
        <span>${offer.table()}@if(!offer.column().isEmpty()).<strong>${offer.column()}</strong>@endif</span>
        <span class="hint grow">${offer.why()}</span>
        @if(offer.column().isEmpty())
          <button class="small" type="button" hx-get="${found.columnsUrl(offer)}" hx-target="#found" aria-label="List the columns of ${offer.table()}">List its columns</button>
        @elseif(found.page().columns().contains(offer.name()))
          <span class="tag good">collected</span>
        @else
          <a class="button small" href="${found.page().with(offer.name())}" data-recollect aria-label="Add ${offer.name()}">Add</a>
        @endif
      </li>
    @endfor
  </ul>
@elseif(!found.words().isEmpty())
  <p class="hint">Nothing matches <strong>${found.words()}</strong>. Try fewer or other words.</p>
@endif
