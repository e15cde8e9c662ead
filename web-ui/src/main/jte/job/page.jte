@import dev.weft.web.call.BackgroundJob
@import dev.weft.web.page.Urls
@param dev.weft.web.page.JobPages.Shown shown
!{BackgroundJob job = shown.job();}
!{BackgroundJob.Status status = shown.status();}
<h1>${job.title()}</h1>
<p class="lead">Started by ${job.author()}, <time datetime="${job.started().toString()}">${job.started().toString()}</time></p>
<section id="job" class="stack">
  @if(status.state().isOver())
    <p><span class="tag ${status.state().toString()}">${status.state().toString()}</span></p>
    @if(status.failure().isPresent())@template.problem(status.failure().get().getMessage())@endif
    @if(status.result().isPresent())<div>@template.listing(status.result().get())</div>@endif
    <p><a id="onward" class="button primary" href="${job.page()}" autofocus>Continue</a></p>
  @else
    @template.job.progress(job)
    <p class="row">
      @if(shown.mayCancel())<button id="cancel" hx-post="${Urls.of("/job/cancel", "id", job.id())}">Cancel</button>@endif
      <span class="hint">It goes on if you leave this page or close the tab.</span></p>
  @endif
</section>
