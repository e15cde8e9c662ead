@import dev.weft.web.page.Urls
@param dev.weft.web.page.rules.RulePages.InForce page
!{boolean isAll = page.table().isEmpty();}
<link rel="stylesheet" href="/assets/curation.css">
<h1>Rules@if(!isAll) on <a href="${Urls.table(page.table())}">${page.table()}</a>@endif</h1>
<p class="lead">A rule flags or repairs cells whenever its table is read. The source is not changed.</p>
<form class="row narrow" action="/rules">
  <input class="grow" name="table" list="names" value="${page.table()}" placeholder="source.table" aria-label="Table" autocomplete="off" spellcheck="false" required>
  <button class="${isAll ? "primary" : "plain"}">Suggest rules</button>
  @if(!isAll)<a href="/rules">All tables</a>@endif
</form>
@template.curation.choices(false)
<h2>In force</h2>
@if(page.rules().isEmpty())
  <p class="hint">No rule is in force${isAll ? ". Choose a table, and Weft suggests the rules that nearly all of its rows keep." : " on this table."}</p>
@else
  <ul id="rules" class="items">
    @for(var rule : page.rules())
      <li class="stack">
        <div class="row"><strong>${rule.text("rule")}</strong>
          <span class="grow hint">@if(isAll)on <a href="${Urls.rules(rule.text("table"))}">${rule.text("table")}</a>@endif</span>
          @if(page.mayWrite())@template.rules.drop("rule" + page.rules().indexOf(rule), rule.text("rule"), "rule", page.table())@endif</div>
        <pre>${rule.text("sql")}</pre>
        @template.rules.cells("Violations", Urls.of("/rules/violations", "rule", rule.text("rule")))
      </li>
    @endfor
  </ul>
@endif
@if(!isAll)
  <h2>Suggested</h2>
  @template.later(Urls.of("/rules/suggested", "table", page.table()), "Trying rules on the table's rows")
@endif
@if(!page.others().isEmpty())
  <h2>Maps, matches and fusions</h2>
  <ul id="others" class="items">
    @for(var other : page.others())
      <li class="stack">
        <div class="row">
          <strong>@if(other.text("kind").equals("match"))<a href="${Urls.match(other.text("name"))}">${other.text("name")}</a>@else${other.text("name")}@endif</strong>
          <span class="tag">${other.text("kind")}</span><span class="grow"></span>
          @if(page.mayWrite())@template.rules.drop("other" + page.others().indexOf(other), other.text("name"), other.text("kind"), "")@endif</div>
        <pre>${other.text("sql")}</pre>
      </li>
    @endfor
  </ul>
@endif
