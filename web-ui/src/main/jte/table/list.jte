@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@param TableList list
@for(var source : list.chosenSources())
  @if(source.problem().isPresent())
    <p class="problem" role="alert"><a href="/sources">${source.name()}</a> does not answer. @template.message(source.problem().get())</p>
  @endif
@endfor
@if(list.isWaiting())<p class="loading">Asking the sources for their tables</p>@endif
@if(list.total() > 0)
  <div class="scroll">
    <table class="listed">
      <thead><tr>
        <th scope="col">Name</th><th scope="col" class="number">Rows</th><th scope="col" class="number">Columns</th><th scope="col">Cleanliness</th>
      </tr></thead>
      <tbody>
        !{String source = null;}
        @for(TableList.Entry entry : list.entries())
          @if(!entry.source().equals(source))
            !{source = entry.source();}
            <tr><th scope="colgroup" colspan="4">${source.isEmpty() ? "Views" : source}</th></tr>
          @endif
          <tr>
            <td class="name"><a href="${Urls.table(entry.name())}">${entry.name()}</a></td>
            @if(entry.size().isPresent())
              <td class="number">${Figures.number(entry.size().get().rows())}</td>
              <td class="number">${entry.size().get().columns()}</td>
            @else
              <td></td><td></td>
            @endif
            <td class="tight">
              @if(entry.trust().isPresent())@template.table.trust(entry.trust().get())
              @elseif(source.isEmpty())<span class="tag">view</span>
              @else<span class="tag">${entry.size().isPresent() ? "not scored" : "not profiled"}</span>@endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  <nav class="row apart hint" aria-label="Pages of the list">
    <span>${Figures.number(list.total())} in all@if(list.pages() > 1), page ${list.page()} of ${list.pages()}@endif</span>
    <span>
      @if(list.page() > 1)<a class="button" rel="prev" href="${list.url("/tables", list.page() - 1)}">Previous</a>@endif
      @if(list.page() < list.pages())<a class="button" rel="next" href="${list.url("/tables", list.page() + 1)}">Next</a>@endif
    </span>
  </nav>
@elseif(!list.isWaiting())
  <div class="empty">
    <h2>No table or view to show</h2>
    <p>This list goes by the names of tables. <a href="${Urls.of("/", "q", list.filter().words())}">Search</a> also looks at columns and values.</p>
  </div>
@endif
