@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.page.rules.RulePages.Suggested page
@if(page.rules().rows().isEmpty())
  <div class="empty"><h2>Nothing to suggest</h2><p>Weft finds no other rule that nearly all rows keep. You can write one with CREATE RULE on the <a href="/sql">SQL page</a>.</p></div>
@else
  <ul id="suggested" class="items">
    @for(var rule : page.rules().rows())
      !{double changes = rule.number("changes"); double flags = rule.number("flags");}
      <li class="stack">
        <div class="row"><span class="tag">${rule.text("kind").replace('-', ' ')}</span>
          @if(changes > 0)<span class="tag good">changes ${Figures.count(changes, "row")}</span>@endif
          @if(flags > 0)<span class="tag doubt">flags ${Figures.count(flags, "row")}</span>@endif
          @if(changes + flags == 0)<span class="hint">No row breaks it yet.</span>@endif
          <span class="grow"></span>
          @if(page.mayWrite())
            <a class="button small" href="${Urls.sql(rule.text("sql"))}">Edit first</a>
            <form hx-post="/rules/accept" hx-sync="this:drop">
              <input type="hidden" name="table" value="${page.table()}"><input type="hidden" name="sql" value="${rule.text("sql")}">
              <button class="small primary">Accept</button>
            </form>
          @endif
        </div>
        <p>${rule.text("why")}</p>
        <pre>${rule.text("sql")}</pre>
        @if(changes + flags > 0)@template.rules.cells("What it would " + (changes > 0 ? "change" : "flag"), Urls.of("/rules/violations", "sql", rule.text("sql")))@endif
      </li>
    @endfor
  </ul>
@endif
@template.notes(page.rules().notes())
