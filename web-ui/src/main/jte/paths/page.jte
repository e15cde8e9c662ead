@import dev.weft.web.page.paths.PathsPage
@param PathsPage page
<link rel="stylesheet" href="/assets/drawing.css">
<link rel="stylesheet" href="/assets/paths.css">
<script src="/assets/paths.js" type="module"></script>
<h1>Paths</h1>
<p class="lead">Collect columns from any tables, and Weft finds the ways to join them.</p>
<section class="card stack" aria-label="Collected columns">
  @if(!page.columns().isEmpty())
    <ul id="columns" class="chips">
      @for(String column : page.columns())
        <li><span>${column}</span><a href="${page.without(column)}" data-recollect aria-label="Remove ${column}" title="Remove">×</a></li>
      @endfor
      <li class="all"><a href="/paths" data-recollect>Remove all</a></li>
    </ul>
  @endif
  <form class="row" role="search" hx-get="/paths/find" hx-trigger="input delay:150ms, submit" hx-target="#found">
    @for(String column : page.columns())<input type="hidden" name="column" value="${column}">@endfor
    <input class="grow" type="search" name="q" aria-label="Find a column to add" autocomplete="off" spellcheck="false"
        placeholder="Add a column: type its name, its table or one of its values" autofocus="${page.columns().size() < 2}">
  </form>
  <div id="found" aria-live="polite"></div>
</section>
@if(page.columns().isEmpty())
  <div class="empty">
    <h2>No columns yet</h2>
    <p>Find one in the box above, or press Collect beside any column in a <a href="/">search</a> or a <a href="/tables">table</a>.</p>
  </div>
@else
  @template.later(page.waysUrl(), "Finding the ways to join these columns…")
@endif
