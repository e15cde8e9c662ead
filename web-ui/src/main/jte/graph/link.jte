@import dev.weft.mediator.Neighbourhood
@import dev.weft.web.page.graph.Around
@param Around around
@param Neighbourhood.Edge edge
@param dev.weft.mediator.LinkedTable under
!{var link = edge.link(); var counts = link.counts(); var shown = around.page().showing(Around.id(link));}
<details name="link" data-link="${shown.link()}" open="${shown.equals(around.page())}">
  <summary>
    <span class="tag ${link.kind().equals("inclusion") ? "doubt" : ""}">${link.kind().replace('-', ' ')}</span>
    ${Around.brief(link.from(), under)} ${link.isJoin() ? "→" : "≈"} ${Around.brief(link.to(), under)}
    @if(edge.isConfirmed())<span class="tag good">confirmed</span>@endif
  </summary>
  <dl>
    <dt>From</dt><dd>@template.graph.end(link.from())</dd>
    <dt>To</dt><dd>@template.graph.end(link.to())</dd>
    <dt>Score</dt><dd><meter value="${link.score()}" aria-hidden="true"></meter> ${Math.round(100 * link.score())}%</dd>
    <dt>Why</dt><dd>${link.why()}</dd>
    @if(counts.rows() > 0)
      <dt>Match</dt><dd>${Around.share(counts.matchedRows(), counts.rows(), "row")}, ${Around.share(counts.matchedValues(), counts.values(), "value")}</dd>
    @endif
  </dl>
  @if(around.mayWrite() && edge.mayReject())
    <form class="row">
      <input type="hidden" name="from" value="${link.from().typed()}">
      <input type="hidden" name="to" value="${link.to().typed()}">
      @if(edge.mayConfirm())<button class="small" type="button" hx-post="${shown.url("/graph/confirm")}">Confirm</button>@endif
      <button class="small danger" type="button" hx-post="${around.page().showing("").url("/graph/reject")}">Reject</button>
    </form>
    <p class="hint">Rejecting hides every link between these columns. The <a href="/history">history</a> can undo it.</p>
  @endif
</details>
