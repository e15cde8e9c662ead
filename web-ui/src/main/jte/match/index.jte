@import dev.weft.web.page.Figures
@import dev.weft.mediator.MatchRequest
@import dev.weft.web.page.Urls
@param dev.weft.web.page.match.MatchPages.Index index
<link rel="stylesheet" href="/assets/curation.css">
<h1>Matches</h1>
<p class="lead">A match finds the rows that stand for one thing: duplicates in one table, or links between two.</p>
<div class="columns">
  @if(index.matches().isEmpty())
    <div class="empty"><h2>No match yet</h2>
      <p>Name a table or two. Weft gives a first result at once, and a better one as you answer yes or no on a few pairs.</p></div>
  @else
    <ul class="items">
      @for(var match : index.matches())
        <li class="stack">
          <p class="row"><a href="${Urls.match(match.text("name"))}"><strong>${match.text("name")}</strong></a>
            @if(match.text("kind").equals("learned"))<span class="tag good">learned</span><span class="hint">${Figures.count(match.number("answers"), "answer")}</span>
            @else<span class="tag">written by hand</span>@endif</p>
          <pre>${match.text("sql")}</pre>
        </li>
      @endfor
    </ul>
  @endif
  @if(index.mayWrite())
    <form class="card stack" hx-post="/matches/create" hx-sync="this:drop">
      <h3>New match</h3>
      <label class="field"><span>Name</span><input name="name" placeholder="same_customer" autocomplete="off" spellcheck="false" required></label>
      <label class="field"><span>Table or view</span><input name="table" list="names" value="${index.table()}" autocomplete="off" spellcheck="false" required></label>
      <label class="field"><span>A second one to link it to. Leave this empty to find duplicates.</span><input name="table" list="names" autocomplete="off" spellcheck="false"></label>
      <details>
        <summary>More options</summary>
        <div class="stack opened">
          <label class="field"><span>How many partners a row has</span>
            <select name="cardinality"><option value="">Let Weft work it out</option>
              @for(String kind : MatchRequest.CARDINALITIES)<option value="${kind}">${kind.replace('-', ' ')}</option>@endfor
            </select></label>
          <label class="field"><span>Columns to compare, one a line, as zip or name=title. Weft aligns the others.</span><textarea name="compare" rows="2" spellcheck="false"></textarea></label>
          <label class="field"><span>Columns to ignore, one a line</span><textarea name="ignore" rows="2" spellcheck="false"></textarea></label>
          <label class="field"><span>The most pairs to ask about</span><input class="short" name="budget" type="number" min="0"></label>
        </div>
      </details>
      <p><button class="primary">Create the match</button></p>
    </form>
    @template.curation.choices(true)
  @endif
</div>
