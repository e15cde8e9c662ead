@import dev.weft.mediator.TableSample
@import dev.weft.web.page.table.TablePage
@param TablePage.With<java.util.List<TableSample.Doubt>> with
@for(var doubt : with.part())
  @template.table.doubt(with.page(), doubt)
@else
  <p class="hint">No source cell behind this one is doubted any more. Reload the page.</p>
@endfor
