@import dev.weft.mediator.StepPage
@param dev.weft.web.page.history.HistoryPage page
<div class="scroll">
  <table>
    <thead><tr>
      <th scope="col" class="number">Step</th><th scope="col">Change</th><th scope="col">By</th><th scope="col">When</th>
      @if(page.mayWrite())<td></td>@endif
    </tr></thead>
    <tbody>
      @for(StepPage.Entry step : page.steps().steps())
        !{String verb = step.undoneBy().isPresent() ? "Redo" : "Undo";}
        <tr id="step-${step.id()}">
          <td class="number">${step.id()}</td>
          <td class="change"><div>
            @if(step.undoneBy().isPresent())
              <s>${step.change()}</s> <span class="tag doubt">undone by step ${step.undoneBy().get()}</span>
            @else
              <span class="${step.isReversible() ? "" : "hint"}">${step.change()}</span>
            @endif
          </div></td>
          <td>${step.author()}</td>
          <td><time datetime="${step.time().toString()}">${step.time().toString()}</time></td>
          @if(page.mayWrite())
            <td class="number">
              @if(step.isReversible())<button class="small" hx-post="${page.reversal(step)}" aria-label="${verb} step ${step.id()}">${verb}</button>@endif
            </td>
          @endif
        </tr>
      @endfor
    </tbody>
  </table>
</div>
