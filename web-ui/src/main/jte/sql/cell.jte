@import dev.weft.web.page.Figures
@import dev.weft.mediator.CellTrace
@param dev.weft.web.page.sql.CellPanel panel
<div class="stack">
  @if(panel.trace().isEmpty())
    <h3>This row has left the result</h3>
    <p class="hint">The data has changed, and the query no longer gives it. Press Run to see the rows as they are now.</p>
  @else
    !{CellTrace trace = panel.trace().get();}
    <h3>${trace.column()}</h3>
    <p>@template.sql.value(trace.value())</p>
    @if(trace.hasChanged())<p class="said">This row has changed since the query ran. This is its cell as it is now.</p>@endif
    <p class="hint">
      @if(trace.count() == 0)
        No source cell lies behind this value.
      @elseif(trace.count() > trace.sources().size())
        The ${trace.sources().size()} least clean of its ${Figures.count(trace.count(), "source cell")}:
      @else
        From ${Figures.count(trace.count(), "source cell")}${trace.count() > 1 ? ", the least clean first" : ""}:
      @endif
    </p>
    @for(int at = 0; at < trace.sources().size(); at++)
      @template.sql.source(trace.sources().get(at), panel.mayAnswer(), at < 1)
    @endfor
  @endif
</div>
