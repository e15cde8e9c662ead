@param dev.weft.mediator.TableLink.End end
@for(String column : end.columns())
  <div class="row"><span class="grow">${end.table().toString()}.<strong>${column}</strong></span>@template.collect(end.table() + "." + column)</div>
@else
  ${end.table().toString()}
@endfor
