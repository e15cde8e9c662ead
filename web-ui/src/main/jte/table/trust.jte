@import dev.weft.web.page.Figures
@param dev.weft.mediator.Trust trust
<span class="trust"><meter value="${trust.cleanliness()}" aria-hidden="true"></meter> <span>${Figures.percent(trust.cleanliness())}</span></span>
@if(trust.suspects() > 0)<span class="tag doubt">${Figures.count(trust.suspects(), "suspect")}</span>@endif
