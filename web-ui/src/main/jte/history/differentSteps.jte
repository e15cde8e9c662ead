@import dev.weft.web.call.Listing
@param Listing steps
@if(!steps.rows().isEmpty())
  <div class="scroll">
    <table>
      <thead><tr>
        <th scope="col">Only on</th><th scope="col" class="number">Step</th><th scope="col">Change</th><th scope="col">By</th><th scope="col">When</th>
      </tr></thead>
      <tbody>
        @for(Listing.Row step : steps.rows())
          <tr>
            <td><span class="tag">${step.text("only_in")}</span></td>
            <td class="number">${step.text("step")}</td>
            <td class="change"><div>${step.text("change")}</div></td>
            <td>${step.text("author")}</td>
            <td><time datetime="${String.valueOf(step.get("time"))}">${step.text("time")}</time></td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
@if(steps.hasMore())<p class="hint">These are the oldest ${steps.rows().size()} of them.</p>@endif
@template.notes(steps.notes())
