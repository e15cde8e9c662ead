@import dev.weft.web.page.review.ReviewPages
@param ReviewPages.Start form
<link rel="stylesheet" href="/assets/curation.css">
<h1>Review</h1>
<p class="lead">Check the few source cells that matter most to a table or a query, one at a time.</p>
@if(form.hasEnded())<p class="said">That review is no longer open. Its answers are saved, and a new one goes on with the cells that are left.</p>@endif
<form class="card stack narrow" hx-post="/review/start" hx-sync="this:drop">
  <label class="field"><span>Table, view or SQL query</span>
    @if(form.isSql())<textarea class="sql" name="query" rows="6" spellcheck="false" required>${form.query()}</textarea>
    @else<input name="query" list="names" value="${form.query()}" placeholder="source.table" autocomplete="off" spellcheck="false" required autofocus="${form.query().isEmpty()}">@endif
  </label>
  <label class="field"><span>Budget</span>
    <input class="short" name="budget" type="number" min="0" max="${ReviewPages.LARGEST_BUDGET}" step="any" value="${form.budget()}" aria-describedby="cost" required>
  </label>
  <p id="cost" class="hint">Each answer costs 1, unless weft.yaml sets another cost. Skipping is free.</p>
  <p class="row"><button class="primary" disabled="${!form.mayWrite()}" autofocus="${!form.query().isEmpty()}">Start the review</button>
    @if(!form.mayWrite())<span class="hint">A read-only token cannot save answers.</span>@endif</p>
</form>
@template.curation.choices(true)
<h2>How it works</h2>
<ol class="narrow steps">
  <li>Weft ranks the cells by how likely each is wrong, and how much of the result it touches.</li>
  <li>You accept a suggestion, keep the value or type the right one, with one key.</li>
  <li>Each answer is saved at once, serves every later query, and teaches Weft about similar cells. Your sources are not changed, and <a href="/history">History</a> can undo it.</li>
</ol>
