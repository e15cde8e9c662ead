@import dev.weft.web.page.Figures
<%-- Two cells: a column's chart, and a few words on its values. --%>
@import dev.weft.web.page.table.*
@param dev.weft.mediator.TableOutline.Figures figures
!{ValueChart chart = ValueChart.of(figures).orElse(null);}
<td class="chart">
  @if(chart != null)
    <svg class="${chart.isHistogram() ? "histogram" : "commonest"}" width="${ValueChart.WIDTH}" height="${ValueChart.HEIGHT}" role="img" aria-label="${chart.description()}">
      @for(ValueChart.Box box : chart.boxes())
        <rect x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${box.height()}"><title>${box.label()}</title></rect>
      @endfor
    </svg>
  @else
    <span class="aside">${ValueChart.instead(figures)}</span>
  @endif
</td>
<td class="aside examples">
  @if(chart != null && chart.isHistogram())
    <span>${Wording.brief(figures.min().orElse(""), 26)}</span> to <span>${Wording.brief(figures.max().orElse(""), 26)}</span>
  @else
    @for(var bar : figures.frequent().stream().limit(2).toList())
      <div>${Wording.brief(bar.value(), 22)} @if(chart != null)<small>${Figures.percent(bar.share())}</small>@endif</div>
    @endfor
  @endif
</td>
