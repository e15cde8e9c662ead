@import dev.weft.web.page.table.Wording
@param dev.weft.mediator.Trust trust
<span class="trust"><meter value="${trust.cleanliness()}" aria-hidden="true"></meter> <span>${Wording.percent(trust.cleanliness())}</span></span>
@if(trust.suspects() > 0)<span class="tag doubt">${Wording.count(trust.suspects(), "suspect")}</span>@endif
