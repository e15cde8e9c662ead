@import dev.weft.web.call.Job
@import dev.weft.web.page.Urls
@param Job job
!{Job.Status status = job.status();}
<section id="job" class="stack">
  @if(status.state().isOver())
    <p class="row"><span class="tag ${status.state().toString()}">${status.state().toString()}</span>
      <a id="onward" class="button primary" href="${job.page()}" autofocus>Continue</a></p>
    @if(status.failure().isPresent())@template.problem(status.failure().get().getMessage())@endif
    @if(status.result().isPresent())<div>@template.listing(status.result().get())</div>@endif
  @else
    <div class="card stack" hx-get="${Urls.of("/job/status", "id", job.id())}" hx-trigger="load" hx-target="#job" hx-swap="outerHTML">
      @if(status.stage().total() > 0)
        <label for="bar">${status.stage().name()}: ${status.stage().done()} of ${status.stage().total()}</label>
        <progress id="bar" max="${status.stage().total()}" value="${status.stage().done()}"></progress>
      @else
        <label for="bar">${status.stage().name()}</label>
        <progress id="bar"></progress>
      @endif
    </div>
    <p class="row"><button id="cancel" hx-post="${Urls.of("/job/cancel", "id", job.id())}">Cancel</button>
      <span class="hint">It goes on if you leave this page or close the tab.</span></p>
  @endif
</section>
