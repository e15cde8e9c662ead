@import dev.weft.web.page.Figures
@param String name
@param String meaning
@param java.util.Optional<dev.weft.mediator.MatchFigures.Share> estimate
<div class="wide" title="${meaning}"><dt>${name}</dt><dd>
  @if(estimate.isPresent())
    !{var share = estimate.get();}
    ${Figures.percent(share.value())} @if(share.low() < share.high())<small>likely ${Figures.percent(share.low())} to ${Figures.percent(share.high())}</small>@endif
    <svg class="interval" aria-hidden="true">
      <rect class="track" y="4" width="100%" height="4" rx="2"/>
      <rect class="range" x="${Figures.percent(share.low())}" y="2" width="${Figures.percent(share.high() - share.low())}" height="8" rx="2"/>
      <circle cx="${Figures.percent(share.value())}" cy="6" r="5"/>
    </svg>
  @else<small>Known after some answers</small>@endif
</dd></div>
