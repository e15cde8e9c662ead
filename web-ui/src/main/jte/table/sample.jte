@import dev.weft.mediator.Format
@import dev.weft.mediator.TableSample
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@import java.util.Optional
@param TablePage.With<TableSample> with
!{TablePage page = with.page(); TableSample sample = with.part();}
@if(sample.rows().isEmpty())
  <p class="hint">${page.isSuspectsOnly() ? "No row has a suspect cell." : "There are no rows."}</p>
@else
  <div class="scroll" tabindex="0" role="group" aria-label="Sample rows">
    <table class="sample">
      <thead><tr>
        @for(var field : sample.fields())<th scope="col" class="${field.type().isNumber() ? "number" : "text"}" title="${field.name()}">${Wording.brief(field.name(), 40)}</th>@endfor
      </tr></thead>
      <tbody>
        @for(int row = 1; row <= sample.rows().size(); row++)
          <tr>
            @for(int column = 1; column <= sample.fields().size(); column++)
              !{var cell = sample.rows().get(row - 1).get(column - 1); String id = "cell-" + row + "-" + column;}
              !{var text = Optional.ofNullable(cell.value()).map(Format::text);}
              <td class="${sample.fields().get(column - 1).type().isNumber() ? "number" : "text"} ${TablePage.mark(cell)}">
                @if(TablePage.mark(cell).isEmpty())
                  @template.table.value(text, 60)
                @else
                  <button class="cell" popovertarget="${id}" title="${cell.doubt().map(TableSample.Doubt::why).orElse("Show its source cells")}">@template.table.value(text, 60)</button>
                  @if(cell.doubt().isPresent())
                    <div id="${id}" class="card" popover>@template.table.doubt(page, cell.doubt().get())</div>
                  @else
                    <div id="${id}" class="card" popover hx-trigger="toggle once"
                        hx-get="${Urls.of("/table/doubts", "name", page.table().name(), "row", row, "column", column)}"><p class="loading">Tracing the cell</p></div>
                  @endif
                @endif
              </td>
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @if(sample.unmarked().isPresent())
    <p class="hint">Suspect cells are not marked. ${sample.unmarked().get()}</p>
  @elseif(page.isView() || sample.judgement().isPresent())
    <p class="hint"><span class="tag bad">! probably wrong</span> <span class="tag doubt">? doubtful</span>
      Choose a marked cell to see why${page.mayWrite() ? ", and to correct it" : ""}.
      @if(page.isView())These rows are worked out from the sources as they are now.@endif</p>
  @endif
@endif
@if(sample.judgement().isPresent())@template.table.judgement(page, sample.judgement().get())@endif
