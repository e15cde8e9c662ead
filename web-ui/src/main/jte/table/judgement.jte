@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@param TablePage page
@param dev.weft.mediator.TableSample.Judgement judgement
<h2>Likeliest errors</h2>
@if(judgement.likeliest().isEmpty())
  <p class="hint">No cell is more likely wrong than right.</p>
@else
  <div class="scroll">
    <table id="errors">
      <thead><tr>
        <th scope="col">Row</th><th scope="col">Column</th><th scope="col">Value</th><th scope="col">Suggestion</th><th scope="col">Why</th>
        <th scope="col" class="number">Chance</th>@if(page.mayWrite())<th scope="col"><span class="unseen">Correct</span></th>@endif
      </tr></thead>
      <tbody>
        @for(int at = 0; at < judgement.likeliest().size(); at++)
          !{var doubt = judgement.likeliest().get(at);}
          <tr>
            <td title="${doubt.row()}">${Wording.brief(doubt.row(), 24)}</td>
            <td><a href="#${TablePage.anchor(doubt.column())}">${Wording.brief(doubt.column(), 40)}</a></td>
            <td>@template.table.value(doubt.value())</td>
            <td>@if(doubt.suggestion().isPresent())@template.table.value(doubt.suggestion())@endif</td>
            <td class="aside name">${doubt.why()}</td>
            <td class="number">${Figures.percent(doubt.error())}</td>
            @if(page.mayWrite())
              <td class="action">
                <button class="small" popovertarget="error-${at}" aria-label="Correct ${doubt.column()} in row ${doubt.row()}">Correct</button>
                <div id="error-${at}" class="card" popover>@template.table.doubt(page, doubt)</div>
              </td>
            @endif
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  <p class="hint"><a href="${Urls.review(page.table().name())}">Review</a> goes through all of them, one question at a time.</p>
@endif
<%-- The page came with the scores as they were last stored. These are the present ones. --%>
<div hx-swap-oob="innerHTML:#trust">@template.table.trust(judgement.table())</div>
@for(var column : page.table().columns())
  @if(judgement.columns().containsKey(column.name()))
    <div id="${TablePage.trustId(column.name())}" hx-swap-oob="true">@template.table.trust(judgement.columns().get(column.name()))</div>
  @endif
@endfor
