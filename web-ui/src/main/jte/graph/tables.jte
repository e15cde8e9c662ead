@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.page.graph.GraphPage.Picker picker
@if(picker.tables().isEmpty())
  <p class="empty">No profiled table has <strong>${picker.named()}</strong> in its name.</p>
@else
  <div class="scroll">
    <table>
      <thead><tr><th scope="col">Best-connected tables</th><th scope="col" class="number">Joins</th><th scope="col" class="number">Size</th></tr></thead>
      <tbody>
        @for(var degree : picker.tables())
          <tr>
            <td>@template.graph.store(degree.table()) <a href="${Urls.graph(degree.table().name().toString())}">${degree.table().name().toString()}</a></td>
            <td class="number">${Figures.count(degree.neighbours(), "table")}</td>
            <td class="number">${Figures.count(degree.rows(), "row")}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @if(picker.isFull())<p class="hint">These are the first ${picker.tables().size()}. Type part of a name to find any other.</p>@endif
@endif
