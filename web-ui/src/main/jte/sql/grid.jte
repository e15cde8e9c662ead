@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.sql.Grid
@import dev.weft.web.page.sql.Stretch
@param Grid grid
!{Stretch stretch = grid.stretch(); Stretch.Tally tally = stretch.tally(); long number = grid.start();}
<div id="rows" class="stack" data-stretch="${stretch.id()}" data-page="${grid.page()}" data-cleanliness="${grid.isScored() ? String.valueOf(grid.cleanliness()) : null}">
  <div class="row apart">
    <p id="summary" class="row" role="status">
      <strong>${tally.isAll() ? "" : "More than "}${Figures.count(tally.rows(), "row")}</strong>
      <span class="hint">${Figures.time(stretch.time())}</span>
      @if(grid.isScored())
        <span id="score" title="The mean cleanliness of the values"><meter value="${grid.cleanliness()}" aria-hidden="true"></meter>
          <strong>${grid.score()}</strong> clean${tally.isAll() ? "" : " so far"}</span>
        @if(!grid.change().isEmpty())<span class="tag ${grid.hasRisen() ? "good" : "doubt"}">${grid.change()}</span>@endif
        @if(tally.suspect() > 0)<span class="tag doubt">${Figures.count(tally.suspect(), "suspect value")}</span>@endif
      @endif
      @if(!tally.isAll())<button id="all" class="small" type="button">Count all</button>@endif
    </p>
    @if(grid.isQuery())@template.sql.actions(grid)@endif
  </div>
  @if(tally.lost() > 0)
    <p class="hint">Dirty join keys or filter cells keep about ${Figures.count(tally.lost(), "row")} out of this result.
      <a href="${Urls.review(stretch.asked().text())}">Review them</a>.</p>
  @endif
  @template.notes(stretch.notes())
  <div class="scroll">
    <table id="grid" role="grid" aria-label="Rows" aria-readonly="true" class="${grid.isScored() ? "scored" : "plain"}">
      <thead><tr>
        <th scope="col" class="number" aria-label="Row">#</th>
        @for(var field : stretch.fields())
          <th scope="col" class="${field.type().isNumber() ? "number" : "text"}" title="${field.name()}: ${field.type().toString()}">${field.name()}</th>
        @endfor
      </tr></thead>
      <tbody>
        @for(Stretch.Row row : grid.rows())
          <tr data-row="${row.name()}"><th scope="row" class="number">${Figures.number(++number)}</th>@for(int column = 0; column < row.cells().size(); column++)!{Stretch.Cell cell = row.cells().get(column);}<td tabindex="-1" class="${grid.classes(column, cell)}" title="${grid.isScored() ? Figures.percent(cell.cleanliness()) + " clean" : cell.text()}">${cell.text() == null ? "NULL" : cell.text()}</td>@endfor</tr>
        @endfor
      </tbody>
    </table>
  </div>
  <div class="row apart">
    <p class="hint">
      @if(tally.rows() == 0)
        The query gives no rows.
      @elseif(grid.isScored())
        <span class="tag doubt">? doubtful</span> <span class="tag bad">! probably wrong</span>
        Click a cell or press <kbd>Enter</kbd> to see its sources.
      @elseif(tally.rows() > stretch.rows().size())
        Far pages run the query again. Without <code>ORDER BY</code>, rows may then come in another order.
      @endif
    </p>
    @if(grid.pages() > 1)
      <nav class="row" aria-label="Pages of the result">
        <button id="first" class="small" type="button" data-turn="1" disabled="${grid.page() == 1}">First</button>
        <button id="previous" class="small" type="button" data-turn="${grid.page() - 1}" disabled="${grid.page() == 1}">Previous</button>
        <span class="hint">Page ${Figures.number(grid.page())}@if(tally.isAll()) of ${Figures.number(grid.pages())}@endif</span>
        <button id="next" class="small" type="button" data-turn="${grid.page() + 1}" disabled="${grid.page() == grid.pages()}">Next</button>
        @if(tally.isAll())<button id="last" class="small" type="button" data-turn="${grid.pages()}" disabled="${grid.page() == grid.pages()}">Last</button>@endif
      </nav>
    @endif
  </div>
</div>
