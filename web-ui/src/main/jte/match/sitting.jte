@import dev.weft.web.page.Figures
@param dev.weft.web.page.match.MatchScreen screen
!{String back = screen.url("/match", screen.number() - 1);}
<div id="sitting" class="sitting">
  <section class="card stack" aria-labelledby="asked">
    @if(screen.turn().isPresent())
      !{var pair = screen.turn().get().question(); var same = screen.turn().get().same();}
      <div class="row apart"><h2 id="asked" tabindex="-1" autofocus>Do these rows stand for the same thing?</h2><span class="tag">Question ${screen.number()}</span></div>
      <form class="row" hx-post="${screen.url("/match/answer", screen.number())}" hx-target="#sitting" hx-swap="outerHTML settle:0ms" hx-sync="this:drop">
        <input type="hidden" name="question" value="${pair.id()}">
        <button name="answer" value="yes" data-key="y" aria-keyshortcuts="y">Yes, the same <kbd>Y</kbd></button>
        <button name="answer" value="no" data-key="n" aria-keyshortcuts="n">No, different <kbd>N</kbd></button>
        @if(same.isPresent())<button name="answer" value="withdraw" data-key="w" aria-keyshortcuts="w">Withdraw <kbd>W</kbd></button>@endif
        <span class="grow">@if(screen.untilLearning() == 1)<span class="loading busy">Learning</span>@endif</span>
        @if(screen.canGoBack())<a class="button" href="${back}" data-key="b" aria-keyshortcuts="b">Back <kbd>B</kbd></a>@endif
        <button name="answer" value="skip" data-key="s" aria-keyshortcuts="s">${same.isPresent() ? "Next" : "Skip"} <kbd>S</kbd></button>
      </form>
      @if(same.isPresent())<p id="given" class="said">You said <strong>${same.get() ? "yes" : "no"}</strong>. Another answer replaces this one.</p>@endif
      @template.match.rows(pair.leftId(), pair.rightId(), pair.lines())
      <p class="hint">Words that the other row lacks are <mark>marked</mark>.</p>
    @else
      <div class="empty">
        <h2 id="asked" tabindex="-1" autofocus>No more questions</h2>
        <p>@template.message(screen.advice())</p>
        <p class="row centred"><a class="button primary" href="${screen.address().url("/match")}">See the pairs found</a>
          @if(screen.canGoBack())<a class="button" href="${back}" data-key="b" aria-keyshortcuts="b">Back <kbd>B</kbd></a>@endif</p>
      </div>
    @endif
  </section>
  <aside class="card stack" aria-labelledby="gain">
    <h3 id="gain">Gain so far</h3>
    <p id="answers">You have given ${Figures.count(screen.answers(), "answer")}.
      @if(screen.turn().isPresent())<span class="hint">The figures are renewed after ${Figures.count(screen.untilLearning(), "more question")}.</span>@endif</p>
    @if(screen.figures().isPresent())@template.match.figures(screen.figures().get())
    @else<p class="hint">A match of this size takes a while to judge. <a href="${screen.address().url("/match")}">Its page</a> says how good it is, and whether to go on.</p>@endif
  </aside>
</div>
