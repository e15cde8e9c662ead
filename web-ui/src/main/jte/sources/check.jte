@import dev.weft.web.call.Listing
@param dev.weft.web.page.sources.SourcesPage.Misfits misfits
@template.notes(misfits.notes())
@if(!misfits.rows().isEmpty())
  <div class="scroll" tabindex="0">
    <table>
      <thead><tr><th scope="col">State</th><th scope="col">Kind</th><th scope="col">Name</th><th scope="col">Why</th></tr></thead>
      <tbody>
        @for(Listing.Row row : misfits.rows())
          <tr>
            <td>@if(row.text("state").equals("stale"))<span class="tag bad">no longer fits</span>@else<span class="tag doubt">not checked</span>@endif</td>
            <td>${row.text("kind")}</td>
            <td>${row.text("name")}</td>
            <td>@template.message(row.text("why"))</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @if(misfits.hasMore())<p class="hint">These are the first ${misfits.rows().size()}.</p>@endif
@endif
