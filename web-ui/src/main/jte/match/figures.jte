@import dev.weft.web.page.Figures
@param dev.weft.mediator.MatchFigures figures
<dl class="figures">
  <div><dt>Labels</dt><dd id="labels">${Figures.number(figures.labels())} <small>of ${Figures.number(figures.budget())}</small></dd></div>
  <div><dt>Pairs found</dt><dd>${Figures.number(figures.pairs())}</dd></div>
  @template.match.share("Precision", "The share of the pairs found that are true", figures.precision())
  @template.match.share("Recall", "The share of the true pairs that were found", figures.recall())
</dl>
<p class="${figures.isWorthGoingOn() ? "hint" : "said"}">@template.message(figures.advice())</p>
