@import dev.weft.web.page.Figures
@import dev.weft.mediator.StepPage
@import dev.weft.web.page.history.HistoryPage
@param HistoryPage page
!{StepPage steps = page.steps();}
<link rel="stylesheet" href="/assets/history.css">
<h1>History</h1>
<p class="lead">All that you decide is a step. None is ever deleted, and taking one back leaves the later ones in force.</p>
<div class="history">
  <section id="steps" class="stack" aria-label="Steps">
    @if(page.mayWrite() && (steps.toUndo().isPresent() || steps.toRedo().isPresent()))
      <div class="card stack">
        @if(steps.toUndo().isPresent())
          !{StepPage.Entry last = steps.toUndo().get();}
          <p class="last"><button id="undo" class="primary" hx-post="${page.reversal(last)}" aria-describedby="to-undo">Undo step ${last.id()}</button>
            <span id="to-undo">${last.change()}</span></p>
        @endif
        @if(steps.toRedo().isPresent())
          !{StepPage.Entry undone = steps.toRedo().get();}
          <p class="last"><button id="redo" hx-post="${page.reversal(undone)}" aria-describedby="to-redo">Redo step ${undone.id()}</button>
            <span id="to-redo">${undone.change()}</span></p>
        @endif
      </div>
    @endif
    @if(steps.total() == 0)
      <div class="empty">
        <h2>Nothing decided on ${steps.branch()} yet</h2>
        <p>Correct a cell in <a href="/sql">a query's result</a>, accept <a href="/rules">a rule</a> or confirm
          <a href="/graph">a link</a>, and it shows here.</p>
      </div>
    @else
      @template.history.steps(page)
      <nav class="row apart" aria-label="Pages of steps">
        <span class="hint">${Figures.count(steps.total(), "step")} on ${steps.branch()}@if(steps.pages() > 1), page ${steps.number()} of ${steps.pages()}@endif</span>
        <span class="row">
          @if(steps.number() > 1)
            <a class="button small" href="${page.url(1)}">Newest</a>
            <a class="button small" rel="prev" href="${page.url(steps.number() - 1)}">Newer</a>
          @endif
          @if(steps.number() < steps.pages())
            <a class="button small" rel="next" href="${page.url(steps.number() + 1)}">Older</a>
            <a class="button small" href="${page.url(steps.pages())}">Oldest</a>
          @endif
        </span>
      </nav>
    @endif
    @if(steps.pins() > 0)
      <p class="hint">Weft itself saves a step when it first chooses the key that a table's rows are known by.
        <a id="keys" href="${HistoryPage.url(1, !page.withPins())}">${page.withPins() ? "Hide" : "Show"} these steps</a></p>
    @endif
  </section>
  <aside class="stack">
    @template.history.branches(page)
    <section id="downloads" class="card stack">
      <h2>Download</h2>
      <p class="hint"><a href="/api/history/export">A script</a> of the steps in force, to replay elsewhere.</p>
      @if(page.mayWrite())<p class="hint"><a href="/api/backup">A backup</a> of all branches and the settings, without passwords.</p>@endif
    </section>
  </aside>
</div>
