@import dev.weft.web.page.Figures
@import dev.weft.web.page.graph.Around
@param dev.weft.mediator.TableLink.End end
@if(Around.isListed(end))
  @for(String column : end.columns())
    <div class="row"><span class="grow">${end.table().toString()}.<wbr><strong>${column}</strong></span>@template.collect(end.table() + "." + column)</div>
  @endfor
@else
  ${Figures.count(end.columns().size(), "column")} of ${end.table().toString()}
@endif
