@param dev.weft.web.page.match.MatchPages.Answers page
<div class="stack">
  @if(page.total() == 0)
    <div class="empty"><h2>No answers yet</h2><p>Each person's latest answer on a pair counts once, and the majority decides.</p></div>
  @else
    <div class="scroll" tabindex="0">
      <table>
        <thead><tr><th scope="col">Left row</th><th scope="col">Right row</th><th scope="col">The same?</th><th scope="col">By</th><th scope="col">Effect</th></tr></thead>
        <tbody>
          @for(var row : page.rows())
            <tr><td>${row.text("left_id")}</td><td>${row.text("right_id")}</td><td>${row.text("answer")}</td><td>${row.text("by")}</td>
              <td><span class="tag ${row.text("status").equals("applies") ? "good" : "doubt"}">${row.text("status")}</span></td></tr>
          @endfor
        </tbody>
      </table>
    </div>
    @template.curation.pager(paging = page.paging(), total = page.total(), url = page.address().url("/match", "tab", "answers"))
  @endif
</div>
