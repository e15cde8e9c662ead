@param dev.weft.web.page.sql.CellPanel.Outcome outcome
<div class="said row apart">
  <div class="grow">@for(String note : outcome.notes())<p>@template.message(note)</p>@endfor</div>
  @if(outcome.step().isPresent())
    <form action="/sql/undo" data-change><button id="undo" class="small" name="step" value="${outcome.step().get()}">Undo</button></form>
  @endif
</div>
