@import dev.weft.web.page.Figures
@param dev.weft.mediator.QueryPlan plan
<div class="stack">
  <p id="summary" class="row" role="status">
    @if(plan.run().isPresent())
      <strong>${Figures.count(plan.run().get().rows(), "row")}</strong> <span class="hint">${Figures.time(plan.run().get().time())}. Rows flow upward.</span>
    @else
      <strong>The plan</strong> <span class="hint">Rows flow upward. Analyze runs it, and adds rows and times.</span>
    @endif
  </p>
  <div class="scroll" tabindex="0"><ul class="plan">@template.sql.step(plan.root())</ul></div>
  @template.notes(plan.notes())
  @if(!plan.earlier().isEmpty())
    <h2>Read first, and kept</h2>
    @for(var step : plan.earlier())
      <div class="scroll" tabindex="0"><ul class="plan">@template.sql.step(step)</ul></div>
    @endfor
  @endif
</div>
