@import dev.weft.mediator.SourceOutline
@param dev.weft.web.page.sources.SourcesPage page
<link rel="stylesheet" href="/assets/sources.css">
<h1>Sources</h1>
<p class="lead">Weft reads databases and files where they are. A profile makes a source searchable, and finds its links and its doubtful cells.</p>
<div class="stack">
  @if(page.sources().isEmpty())
    <div class="empty">
      <h2>No sources yet</h2>
      <p>${page.mayWrite() ? "Add a database or a folder of files below, and then profile it." : "Someone with the full token can add one."}</p>
    </div>
  @else
    @if(page.mayWrite())
      <form class="row" method="post" action="/sources/profile" hx-post="/sources/profile">
        <button id="profile-all" class="primary">Profile all</button>
        <label><input type="checkbox" name="full"> Also tables that have not changed</label>
      </form>
    @endif
    <ul id="sources" class="items">
      @for(SourceOutline source : page.sources())@template.sources.source(source, page.mayWrite())@endfor
    </ul>
  @endif
</div>
@if(page.mayWrite())@template.sources.add(page.sources().isEmpty(), page.roots())@endif
@if(!page.sources().isEmpty())
  <section id="check">
    <h2>Does your work still fit the sources?</h2>
    @template.later("/sources/check", "Checking corrections, links, rules and views")
  </section>
@endif
