@import dev.weft.mediator.Views
@import dev.weft.web.call.Listing
@import dev.weft.web.page.Urls
@param dev.weft.web.page.views.Refreshes.Report report
@param boolean mayWrite
<section id="report" class="stack">
  <h2>What the refresh did</h2>
  @if(!report.rows().isEmpty())
    <div class="scroll">
      <table>
        <thead><tr>
          <th scope="col">View</th><th scope="col">Outcome</th><th scope="col" class="number">Rows</th>
          <th scope="col" class="number">Added</th><th scope="col" class="number">Removed</th><th scope="col">Why</th>
        </tr></thead>
        <tbody>
          @for(Listing.Row row : report.rows())
            <tr>
              <td>${row.text("view")}</td>
              <td>
                @if(row.text("did").equals("failed"))<span class="tag bad">failed</span>
                @elseif(row.text("did").equals("nothing"))<span class="tag">unchanged</span>
                @else<span class="tag good">${row.text("did")}</span>@endif
              </td>
              <td class="number">${row.text("rows")}</td>
              <td class="number">${row.text("added")}</td>
              <td class="number">${row.text("removed")}</td>
              <td class="why">@template.message(row.text("why"))</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @for(int at = 0; at < report.costly().size(); at++)
    !{Views.CostlyReview offer = report.costly().get(at);}
    <div class="offer row">
      <p class="grow"><strong>${offer.view()}</strong> needs new review at a cost of about ${Math.round(offer.cost())} checks,
        since ${offer.why()}. If it is no longer worth that, drop it.</p>
      @if(mayWrite)
        <a class="button small" href="${Urls.review(Views.sqlName(offer.view()))}">Review</a>
        @template.views.drop("drop-costly-" + at, offer.view())
      @endif
    </div>
  @endfor
  @if(!report.notes().isEmpty())<div>@template.notes(report.notes())</div>@endif
</section>
