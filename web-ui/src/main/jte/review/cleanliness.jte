@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.page.review.ReviewScreen.Cleanliness mean
<dt>Mean cleanliness of the result</dt>
<dd>
  @if(mean.now().isEmpty())<small>Unknown, as the query fails or has no rows.</small>
  @else
    ${Figures.percent(mean.now().getAsDouble(), 2)}
    @if(mean.before().isPresent() && !mean.before().equals(mean.now()))<small>from ${Figures.percent(mean.before().getAsDouble(), 2)}</small>@endif
  @endif
  @if(mean.isBehind())<small class="loading" role="img" aria-label="Measuring" hx-get="${Urls.of("/review/cleanliness", "sitting", mean.sitting())}" hx-trigger="load delay:700ms" hx-target="closest div"></small>@endif
</dd>
