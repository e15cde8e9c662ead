@import dev.weft.mediator.Format
@import dev.weft.web.call.Listing
@param Listing listing
@if(!listing.rows().isEmpty())
  <div class="scroll" tabindex="0">
    <table>
      <thead><tr>
        @for(var field : listing.fields())<th scope="col" class="${field.type().isNumber() ? "number" : "text"}">${field.name()}</th>@endfor
      </tr></thead>
      <tbody>
        @for(Listing.Row row : listing.rows())
          <tr>
            @for(Object value : row.values())
              @if(value == null)<td class="null">NULL</td>
              @else<td class="${value instanceof Number ? "number" : "text"}">${Format.text(value)}</td>@endif
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
@if(listing.hasMore())<p class="hint">These are the first ${listing.rows().size()} rows.</p>@endif
@template.notes(listing.notes())
