@import dev.weft.web.page.Urls
@import dev.weft.web.page.curation.Figures
@param dev.weft.web.page.review.ReviewScreen.Cleanliness mean
<dt>Mean cleanliness of the result</dt>
<dd>
  @if(mean.now().isEmpty())<small>Unknown, as the query fails or has no rows.</small>
  @else
    ${Figures.finePercent(mean.now().getAsDouble())}
    @if(mean.before().isPresent() && !mean.before().equals(mean.now()))<small>from ${Figures.finePercent(mean.before().getAsDouble())}</small>@endif
  @endif
  @if(mean.isBehind())<small class="loading" role="img" aria-label="Measuring" hx-get="${Urls.of("/review/cleanliness", "sitting", mean.sitting())}" hx-trigger="load delay:700ms" hx-target="closest div"></small>@endif
</dd>
