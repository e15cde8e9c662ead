@import dev.weft.web.page.paths.BudgetChart
@import dev.weft.web.page.paths.Ranking
@param Ranking ranking
!{BudgetChart chart = new BudgetChart(ranking.found()); int stop = ranking.stop();}
<section class="card columns">
  <div>
    <svg class="chart" viewBox="0 0 520 240" role="img" aria-label="Cleanliness against cost in checks, with a curve for each way. The table gives the figures at the budget.">
      @for(BudgetChart.Tick tick : chart.shares())
        <line class="grid" x1="${BudgetChart.LEFT}" x2="${BudgetChart.RIGHT}" y1="${tick.at()}" y2="${tick.at()}"></line>
        <text x="${BudgetChart.LEFT - 8}" y="${tick.at() + 4}" text-anchor="end">${tick.label()}</text>
      @endfor
      @for(BudgetChart.Tick tick : chart.costs())
        <text x="${tick.at()}" y="${BudgetChart.BOTTOM + 17}" text-anchor="middle">${tick.label()}</text>
      @endfor
      <text x="${(BudgetChart.LEFT + BudgetChart.RIGHT) / 2}" y="${BudgetChart.BOTTOM + 35}" text-anchor="middle">Cost in checks by a person (log scale)</text>
      <line id="spent" x1="${chart.x(stop)}" x2="${chart.x(stop)}" y1="${BudgetChart.TOP}" y2="${BudgetChart.BOTTOM}"></line>
      @for(Ranking.Entry entry : ranking.entries())
        <g class="curve ${entry.look()}">
          <title>${entry.letter()}: ${entry.route()}</title>
          <polyline points="${chart.points(entry.way())}"></polyline>
          <circle r="4" cx="${chart.x(stop)}" cy="${chart.y(entry.way(), stop)}"></circle>
        </g>
      @endfor
    </svg>
  </div>
  <div class="stack">
    <label class="field">
      <span>Budget: <strong id="checks" data-by-stop="${ranking.checksByStop()}">${Ranking.checks(ranking.page().budget())}</strong></span>
      <input id="budget" type="range" min="0" max="${ranking.found().budgets().size() - 1}" value="${stop}" data-budgets="${ranking.budgetByStop()}"
          aria-valuetext="${Ranking.checks(ranking.page().budget())}" autocomplete="off">
    </label>
    <table id="ranking">
      <thead><tr><th scope="col">Rank</th><th scope="col" colspan="2">Way</th><th scope="col" class="number">Clean now</th><th scope="col" class="number">After</th></tr></thead>
      <tbody>
        @for(Ranking.Entry entry : ranking.entries())
          <tr data-ranks="${entry.rankByStop()}">
            <td data-by-stop="${entry.rankByStop()}">${entry.way().ranks().get(stop)}</td>
            <td class="key">@template.paths.key(entry)</td>
            <td class="route"><a href="#way-${entry.letter()}">${entry.route()}</a></td>
            <td class="number">${entry.cleanliness(0)}</td>
            <td class="number" data-by-stop="${entry.cleanlinessByStop()}">${entry.cleanliness(stop)}</td>
          </tr>
        @endfor
      </tbody>
    </table>
    <p class="hint">With a budget, the ways are ranked by the cleanliness that it buys. With none, their size and soundness count too.</p>
  </div>
</section>
