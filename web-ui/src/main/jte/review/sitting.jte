@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.web.page.review.ReviewScreen screen
<div id="sitting" class="sitting">
  <section class="card stack" aria-labelledby="asked">
    @if(screen.turn().isPresent())
      @template.review.question(screen, screen.turn().get())
    @else
      <div class="empty">
        <h2 id="asked" tabindex="-1" autofocus>@if(screen.left() <= 0)The budget is spent@elseif(screen.number() == 1)No cell is worth asking about@else That was the last question@endif</h2>
        <p>@if(screen.number() == 1)Every cell behind it is answered, or costs more than the budget.@else Your answers are saved, and every query uses them from now on.@endif</p>
        <p class="row centred">
          <a class="button primary" href="${Urls.sql(screen.sql())}">See the result</a>
          <a class="button" href="${Urls.of("/review", "query", screen.address().query(), "budget", screen.address().budget())}">Review more</a>
          <a class="button" href="/history">See the steps</a>
          @if(screen.number() > 1)<a class="button" href="${screen.address().question(screen.number() - 1)}" data-key="b" aria-keyshortcuts="b">Back <kbd>B</kbd></a>@endif
        </p>
      </div>
    @endif
    <%-- They tell how things stood before the first answer. --%>
    @if(screen.number() == 1)@template.notes(screen.notes())@endif
  </section>
  <aside class="card stack" aria-labelledby="gain">
    <h3 id="gain">Gain so far</h3>
    <dl class="figures">
      <div><dt>Answers</dt><dd id="answers">${screen.tally().corrected() + screen.tally().confirmed()}</dd></div>
      <div><dt>Corrections</dt><dd id="corrections">${screen.tally().corrected()}</dd></div>
      <div><dt title="How often the result uses the corrected cells">Uses mended</dt><dd>${Figures.number(Math.round(screen.tally().mended()))}</dd></div>
      <div><dt>Budget left</dt><dd id="left">${Figures.number(screen.left())} <small>of ${Figures.number(screen.address().budget())}</small></dd></div>
      <div id="cleanliness" class="wide">@template.review.cleanliness(screen.cleanliness())</div>
    </dl>
  </aside>
</div>
