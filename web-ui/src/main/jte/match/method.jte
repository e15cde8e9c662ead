@param dev.weft.web.call.Listing status
<dl class="card facts">
  @for(var row : status.rows())<dt>${row.text("figure")}</dt><dd>${row.text("value")}</dd>@endfor
</dl>
