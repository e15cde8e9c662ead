@param dev.weft.web.page.match.Labelling.Vote vote
!{boolean isYes = vote.same().orElse(false); boolean isNo = !vote.same().orElse(true); String id = "vote" + vote.question().hashCode();}
<form class="row vote" hx-post="/match/say" hx-include="#by" hx-swap="outerHTML" hx-sync="this:drop">
  <input type="hidden" name="name" value="${vote.address().name()}">
  <input type="hidden" name="question" value="${vote.question()}">
  <button id="${id}-yes" class="small" name="answer" value="${isYes ? "withdraw" : "yes"}" aria-pressed="${String.valueOf(isYes)}">${isYes ? "✓ " : ""}The same</button>
  <button id="${id}-no" class="small" name="answer" value="${isNo ? "withdraw" : "no"}" aria-pressed="${String.valueOf(isNo)}">${isNo ? "✓ " : ""}Different</button>
</form>
