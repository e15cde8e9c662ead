@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.sql.CellPanel
@param dev.weft.mediator.CellTrace.Source source
@param boolean mayAnswer
@param boolean isFirst
!{var cell = source.cell();}
<article class="source stack">
  <div class="row apart">
    <span class="grow"><a href="${Urls.table(cell.table())}">${cell.table()}</a>.<strong>${cell.column()}</strong></span>
    @template.collect(cell.table() + "." + cell.column())
  </div>
  <p class="hint">Row ${cell.row()} · ${CellPanel.role(source)}</p>
  <div class="row apart">
    @template.sql.value(source.held())
    <span class="tag ${Figures.mark(source.cleanliness(), false)}">${Figures.percent(source.cleanliness())} clean</span>
  </div>
  @if(CellPanel.isRepaired(source))<p class="hint">Cleaning makes it @template.sql.value(source.used()) for this query.</p>@endif
  @if(!source.why().isEmpty())<p>${source.why()}</p>@endif
  @if(mayAnswer)
    <details open="${isFirst}">
      <summary>Correct or confirm</summary>
      <form class="stack" action="/sql/answer" autocomplete="off" data-change>
        <input type="hidden" name="table" value="${cell.table()}">
        <input type="hidden" name="row" value="${cell.row()}">
        <input type="hidden" name="column" value="${cell.column()}">
        <input type="hidden" name="state" value="${cell.state()}">
        <div class="row">
          @if(CellPanel.hasLines(source))
            <textarea class="grow" name="typed" rows="3" aria-label="The right value">${"\n" + source.held()}</textarea>
          @else
            <input class="grow" name="typed" value="${source.held()}" aria-label="The right value" placeholder="The right value" required>
          @endif
          <button name="answer" value="typed">Save</button>
        </div>
        <div class="row">
          @if(source.suggestion().isPresent())
            <input type="hidden" name="suggested" value="${source.suggestion().get()}">
            <button class="small primary" name="answer" value="suggested" formnovalidate>Use “${source.suggestion().get()}”</button>
          @endif
          <button class="small" name="answer" value="right" formnovalidate>It is right</button>
          @if(source.held() != null)<button class="small" name="answer" value="null" formnovalidate>Set to NULL</button>@endif
        </div>
        <div class="refused"></div>
      </form>
    </details>
  @elseif(source.suggestion().isPresent())
    <p class="hint">Weft suggests @template.sql.value(source.suggestion().get())</p>
  @endif
</article>
