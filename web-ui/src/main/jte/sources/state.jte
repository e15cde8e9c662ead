@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.call.Listing.Row source
@if(source.get("tables") == null)
  <p class="problem">@template.message(source.text("status"))</p>
@else
  <p class="hint">It answers, and has
    <a href="${Urls.of("/tables", "source", source.text("source"))}">${Figures.count(source.number("tables"), "table")}</a>.</p>
@endif
