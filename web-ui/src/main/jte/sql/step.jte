@param dev.weft.mediator.QueryPlan.Step step
!{String kind = step.kind().name().toLowerCase(java.util.Locale.ROOT);}
<li>
  <div class="step ${kind}">
    <div class="row apart"><h3>${step.title()}</h3><span class="tag">${kind}</span></div>
    @if(!step.code().isBlank())<pre>${step.code().strip()}</pre>@endif
    @for(String note : step.notes())<p>@template.message(note)</p>@endfor
    @for(String figures : step.figures())<p class="figures">${figures}</p>@endfor
  </div>
  @if(!step.inputs().isEmpty())
    <ul>@for(var input : step.inputs())@template.sql.step(input)@endfor</ul>
  @endif
</li>
