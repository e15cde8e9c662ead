@import dev.weft.web.page.Figures
<%-- Why a source cell is doubted, and the form that corrects it. --%>
@import dev.weft.web.page.table.*
@param TablePage page
@param dev.weft.mediator.TableSample.Doubt doubt
!{String offered = doubt.suggestion().or(doubt::value).orElse("");}
<form class="stack doubted" hx-post="${page.url("/table/correct")}">
  <h3>${page.isView() ? doubt.table() + "." : ""}${doubt.column()} in row ${doubt.row()}</h3>
  <dl>
    <dt>Value</dt><dd>@template.table.value(doubt.value(), 400)</dd>
    <dt>Why</dt><dd>${doubt.why()}</dd>
    <dt>Chance of error</dt><dd>${Figures.percent(doubt.error())}</dd>
    @if(doubt.suggestion().isPresent())<dt>Suggestion</dt><dd>@template.table.value(doubt.suggestion(), 400)</dd>@endif
  </dl>
  @if(page.mayWrite())
    <input type="hidden" name="table" value="${doubt.table()}">
    <input type="hidden" name="row" value="${doubt.row()}">
    <input type="hidden" name="column" value="${doubt.column()}">
    @if(doubt.value().isPresent())<input type="hidden" name="seen" value="${doubt.value().get()}">@endif
    <label class="field"><span>Right value</span>
      <%-- An input would drop the line breaks of a value, and a textarea drops only one that follows its tag. --%>
      @if(offered.contains("\n"))<textarea name="typed" rows="4" autofocus>${"\n" + offered}</textarea>
      @else<input name="typed" value="${offered}" autocomplete="off" spellcheck="false" autofocus>@endif
    </label>
    <div class="row">
      <button class="primary" name="answer" value="typed">Save</button>
      <button name="answer" value="seen">It is right as it is</button>
      @if(doubt.value().isPresent())<button name="answer" value="null">Set to NULL</button>@endif
    </div>
    <p class="hint">The source stays as it is. Weft applies this to every query, and you can undo it.</p>
  @endif
</form>
