@import dev.weft.mediator.Views
@import dev.weft.web.page.Urls
@import dev.weft.web.page.match.MatchPages
@param MatchPages.Overview match
!{var address = match.address();}
<link rel="stylesheet" href="/assets/curation.css">
<div class="row">
  <h1 class="grow">${address.name()}</h1>
  <a class="button" href="${Urls.sql("SELECT * FROM " + Views.sqlName(address.name()) + ".pairs")}">Query the pairs</a>
  <a class="button" href="/matches">All matches</a>
</div>
<p class="subject"><code class="exact">${match.sql()}</code></p>
@if(match.isLearned())
  @if(match.mayWrite())
    <form class="card row" hx-post="/match/start" hx-sync="this:drop">
      <input type="hidden" name="name" value="${address.name()}">
      <button class="primary" autofocus="${match.tab() == MatchPages.Tab.PAIRS && match.page() == 1}">Label pairs</button>
      <button name="second" value="true" title="Answer pairs that others have answered, the doubtful ones first">Give second opinions</button>
      <span class="grow"></span>
      <label class="row">Answer as <input id="by" name="by" value="${address.by()}" maxlength="80" required></label>
    </form>
  @endif
  <nav class="parts" aria-label="Parts of the match">
    @for(MatchPages.Tab tab : MatchPages.Tab.values())
      <a href="${address.url("/match", "tab", tab)}" aria-current="${tab == match.tab() ? "page" : "false"}">${tab.title()}</a>
    @endfor
  </nav>
@endif
<div hx-get="${address.url("/match/tab", "tab", match.tab(), "page", match.page())}" hx-trigger="load">
  <p class="loading">Matching the rows as they are now</p>
  @if(match.isLearned() && match.mayWrite())
    <p class="row belated hint">A large match takes a while after its rows have changed.
      <button class="small" hx-post="${address.url("/match/prepare", "tab", match.tab())}">Show the progress</button></p>
  @endif
</div>
