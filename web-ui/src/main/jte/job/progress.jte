<%-- It replaces itself alone, so that the button beside it keeps the focus and loses no click. --%>
@import dev.weft.web.call.BackgroundJob
@import dev.weft.web.page.Urls
@param BackgroundJob job
!{BackgroundJob.Stage stage = job.status().stage();}
<div class="card stack" hx-get="${Urls.of("/job/progress", "id", job.id())}" hx-trigger="load" hx-swap="outerHTML">
  @if(stage.total() > 0)
    <label for="bar">${stage.name()}: ${stage.done()} of ${stage.total()}</label>
    <progress id="bar" max="${stage.total()}" value="${stage.done()}"></progress>
  @else
    <label for="bar">${stage.name()}</label>
    <progress id="bar"></progress>
  @endif
</div>
