@param dev.weft.web.page.history.ComparisonPage page
<link rel="stylesheet" href="/assets/history.css">
<h1>Compare ${page.one()} with ${page.other()}</h1>
<p class="lead">Each side is a branch of the <a href="/history">history</a>, or the number of a step.</p>
<form id="sides" class="card stack" action="/history/compare">
  <div class="row">
    <label class="field"><span>One side</span><input name="one" value="${page.one()}" list="names" required autocomplete="off"></label>
    <label class="field"><span>The other</span><input name="other" value="${page.other()}" list="names" required autocomplete="off"></label>
    <datalist id="names">@for(String name : page.branches())<option value="${name}"></option>@endfor</datalist>
  </div>
  <label class="field"><span>A query, table or view, to compare its rows too</span>
    <textarea name="query" rows="2" spellcheck="false">${page.query()}</textarea></label>
  <p><button class="primary">Compare</button></p>
</form>
@if(!page.query().isEmpty())
  <section id="different-rows">
    <h2>Rows that differ</h2>
    @template.later(page.part("rows"), "Running the query on both sides")
  </section>
@endif
<section id="different-steps">
  <h2>Steps in force on one side only</h2>
  @template.later(page.part("steps"), "Comparing the steps")
</section>
