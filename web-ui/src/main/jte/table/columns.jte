@import dev.weft.web.page.Figures
@import dev.weft.web.page.table.*
@param TablePage page
!{var table = page.table();}
<div class="scroll ${table.columns().size() > 16 ? "tall" : ""}" tabindex="0" role="group" aria-label="Columns">
  <table id="columns">
    <thead><tr>
      <th scope="col">Name</th><th scope="col">Type</th>
      @if(table.profile().isPresent())
        <th scope="col" colspan="2">Values</th><th scope="col" class="number">NULLs</th><th scope="col" class="number">Distinct</th><th scope="col">Cleanliness</th>
      @endif
      @if(!page.isView())<th scope="col"><span class="unseen">Collect</span></th>@endif
    </tr></thead>
    <tbody>
      @for(var column : table.columns())
        <tr id="${TablePage.anchor(column.name())}">
          <td class="name"><strong>${column.name()}</strong>@if(!column.comment().isEmpty())<p class="aside">${column.comment()}</p>@endif</td>
          <td><code>${column.type().toString()}</code>
            <p class="aside">${column.figures().map(it -> it.semanticType()).filter(it -> !it.equals(column.type().toString())).orElse("")}</p></td>
          @if(column.figures().isPresent())
            !{var figures = column.figures().get();}
            @template.table.values(figures)
            <td class="number">${Figures.number(figures.nulls())}@if(figures.nulls() > 0)<p class="aside">${Figures.percent((double) figures.nulls() / (figures.nulls() + figures.values()))}</p>@endif</td>
            <td class="number">${Figures.number(figures.distinct())}</td>
            <td><div id="${TablePage.trustId(column.name())}">@if(column.trust().isPresent())@template.table.trust(column.trust().get())@endif</div></td>
          @endif
          @if(!page.isView())<td class="action">@template.collect(table.name() + "." + column.name())</td>@endif
        </tr>
      @endfor
    </tbody>
  </table>
</div>
