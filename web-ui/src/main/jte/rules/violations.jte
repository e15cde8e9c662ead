@param dev.weft.web.page.rules.RulePages.Violations page
@if(page.cells().isEmpty())
  <p class="hint">${page.paging().number() == 1 ? "No row breaks it." : "The list ends before this page."}</p>
@else
  <div class="scroll" tabindex="0">
    <table>
      <thead><tr><th scope="col">Row</th><th scope="col">Column</th><th scope="col">Value</th><th scope="col">Outcome</th><th scope="col">New value</th></tr></thead>
      <tbody>
        @for(var cell : page.cells())
          !{String outcome = cell.text("outcome");}
          <tr><td>${cell.text("row")}</td><td>${cell.text("column")}</td><td>@template.curation.value(cell.get("value"))</td>
            <td><span class="tag ${outcome.equals("repaired") || outcome.equals("kept") ? "good" : "doubt"}">${outcome}</span></td>
            <td>@if(outcome.equals("repaired") || outcome.equals("changed"))@template.curation.value(cell.get("new_value"))@endif</td></tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
@template.curation.pager(page.paging(), page.total(), page.url(), true)
