@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@import dev.weft.web.page.review.ReviewScreen
@param ReviewScreen screen
@param dev.weft.mediator.Review.Turn turn
!{var cell = turn.question(); var difference = ReviewScreen.difference(cell);}
<div class="row apart">
  <h2 id="asked" tabindex="-1" autofocus>Is this ${cell.column()} right?</h2>
  <span class="tag">Question ${screen.number()}</span>
</div>
<p class="row hint"><span><a href="${Urls.table(cell.table())}">${cell.table()}</a>.${cell.column()}, row <span id="row">${cell.row()}</span></span> @template.collect(cell.table() + "." + cell.column())</p>
<div class="versus">
  <div id="value"><h3>Value</h3>
    @if(cell.value() == null || cell.value().isEmpty())@template.curation.value(cell.value())@else @template.curation.pieces(difference.value())@endif
  </div>
  <div id="suggestion"><h3>Suggestion</h3>
    @if(!cell.hasSuggestion())<span class="null">none</span>
    @elseif(cell.suggestion() == null || cell.suggestion().isEmpty())@template.curation.value(cell.suggestion())
    @else @template.curation.pieces(difference.suggestion())@endif
  </div>
</div>
@if(turn.answer().isPresent())
  <p id="given" class="said">You @if(turn.answer().get().isCorrection())corrected it to@else kept@endif <strong>@template.curation.value(turn.answer().get().value())</strong>. Another answer replaces this one.</p>
@endif
<div class="stack" hx-target="#sitting" hx-swap="outerHTML settle:0ms" hx-sync="#sitting:drop">
  <form class="row" hx-post="${screen.address().answer(screen.number())}">
    <%-- It keeps its place without a suggestion, so that no other answer slides under the pointer. --%>
    <button class="primary" name="answer" value="accept" data-key="a" aria-keyshortcuts="a" disabled="${!cell.hasSuggestion()}">Accept the suggestion <kbd>A</kbd></button>
    <button name="answer" value="keep" data-key="k" aria-keyshortcuts="k">Keep <kbd>K</kbd></button>
    <button name="answer" value="null" data-key="x" aria-keyshortcuts="x">NULL <kbd>X</kbd></button>
    <span class="grow"></span>
    @if(screen.number() > 1)<a class="button" href="${screen.address().question(screen.number() - 1)}" data-key="b" aria-keyshortcuts="b">Back <kbd>B</kbd></a>@endif
    <button name="answer" value="skip" data-key="s" aria-keyshortcuts="s">${turn.answer().isPresent() ? "Next" : "Skip"} <kbd>S</kbd></button>
  </form>
  <form class="row" hx-post="${screen.address().answer(screen.number())}">
    <input type="hidden" name="answer" value="type">
    <label class="row grow">Type a value <kbd>T</kbd>
      <textarea class="grow line" name="value" rows="1" spellcheck="false" data-key="t" aria-keyshortcuts="t">${"\n" + ReviewScreen.draft(turn)}</textarea></label>
    <button>Save <kbd>Enter</kbd></button>
  </form>
</div>
<h3 class="divided">Evidence</h3>
<dl class="facts">
  <dt>Why</dt><dd>${cell.why()}</dd>
  <dt>Likely wrong</dt><dd><meter value="${cell.error()}" aria-hidden="true"></meter> ${Figures.percent(Math.min(0.99, cell.error()))}</dd>
  <dt>Impact</dt><dd>${Figures.count(cell.impact(), "use")} in the result <span class="hint">(in a total, one for each row)</span></dd>
  @if(cell.cost() != 1)<dt>Costs</dt><dd>${Figures.number(cell.cost())}</dd>@endif
</dl>
@if(!cell.context().isEmpty())
  <h3 class="divided">The rest of its row</h3>
  <dl class="context">
    @for(var other : cell.context().entrySet())
      <div><dt>${other.getKey()} @template.collect(cell.table() + "." + other.getKey())</dt><dd>@template.curation.value(other.getValue())</dd></div>
    @endfor
  </dl>
@endif
