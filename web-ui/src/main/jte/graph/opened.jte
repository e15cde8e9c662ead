@import dev.weft.web.page.Figures
@import dev.weft.mediator.Neighbourhood
@import dev.weft.web.page.Urls
@import dev.weft.web.page.graph.Around
@param Around around
@param Neighbourhood.Opened opened
!{var table = opened.degree().table(); String name = table.name().toString(); int all = opened.degree().neighbours();}
<section>
  <div class="row">
    <h2 class="grow">@template.graph.store(table) <a href="${Urls.table(name)}">${name}</a></h2>
    @if(!around.isCentre(table))
      <a class="button small" href="${Urls.graph(name)}" aria-label="Start from ${name}">Start here</a>
      @template.graph.toggle(around, table, "own")
    @endif
  </div>
  <p class="hint">
    ${Figures.count(opened.degree().rows(), "row")}.
    @if(all == 0)It has no links of the chosen kinds.
    @elseif(opened.neighbours().size() < all)<strong>Showing ${opened.neighbours().size()} of ${Figures.count(all, "linked table")}</strong>, best first. Filter by name to reach the others.
    @else Linked to ${Figures.count(all, "table")}.@endif
  </p>
  @if(!opened.neighbours().isEmpty())
    <ul class="items">
      @for(Neighbourhood.Neighbour neighbour : opened.neighbours())
        <li>
          <div class="row">
            <span class="grow">@template.graph.store(neighbour.table()) <a href="${Urls.table(neighbour.table().name().toString())}">${neighbour.table().name().toString()}</a></span>
            @if(!around.isCentre(neighbour.table()))@template.graph.toggle(around, neighbour.table(), Around.id(table.name()))@endif
          </div>
          @for(Neighbourhood.Edge edge : neighbour.best())@template.graph.link(around, edge, table)@endfor
          @if(neighbour.links() > neighbour.best().size())<p class="hint">These are the best ${neighbour.best().size()} of ${neighbour.links()} links.</p>@endif
        </li>
      @endfor
    </ul>
  @endif
</section>
