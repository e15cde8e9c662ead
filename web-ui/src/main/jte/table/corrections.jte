@import dev.weft.web.call.Listing
@import dev.weft.web.page.table.*
@import java.util.Optional
@param TablePage.With<Listing> with
@if(with.part().rows().isEmpty())
  <p class="hint">No cell of this table has been corrected.</p>
@else
  <div class="scroll tall" tabindex="0" role="group" aria-label="Corrections">
    <table>
      <thead><tr><th scope="col">Row</th><th scope="col">Column</th><th scope="col">In the source</th><th scope="col">Right value</th><th scope="col">State</th></tr></thead>
      <tbody>
        @for(Listing.Row row : with.part().rows())
          <tr>
            <td title="${row.text("row")}">${Wording.brief(row.text("row"), 24)}</td>
            <td><a href="#${TablePage.anchor(row.text("column"))}">${Wording.brief(row.text("column"), 40)}</a></td>
            <td>@template.table.value(Optional.ofNullable((String) row.get("was")))</td>
            <td>@template.table.value(Optional.ofNullable((String) row.get("value")))</td>
            <td><span class="tag ${row.get("why") == null ? "good" : "doubt"}">${row.text("state")}</span> <span class="aside">${row.text("why")}</span></td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  <p class="hint">@if(with.part().hasMore())These are the first ${with.part().rows().size()}. @endif<a href="/history">History</a> has every step, and undoes them.</p>
@endif
