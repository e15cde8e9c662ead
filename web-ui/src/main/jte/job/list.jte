@import dev.weft.web.call.BackgroundJob
@import dev.weft.web.page.Urls
@param java.util.List<BackgroundJob> jobs
<h1>Jobs</h1>
<p class="lead">Long work goes on in the server, whether or not a page is open.</p>
@if(jobs.isEmpty())
  <div class="empty">
    <h2>No jobs since the server started</h2>
    <p>Profiling <a href="/sources">a source</a> or refreshing <a href="/views">a view</a> starts one.</p>
  </div>
@else
  <%-- A link has an id, by which it keeps the focus while the list is renewed. --%>
  !{boolean isBusy = jobs.stream().anyMatch(job -> !job.status().state().isOver());}
  <div id="jobs" class="scroll" hx-get="${isBusy ? "/jobs" : null}" hx-trigger="${isBusy ? "load delay:1s" : null}" hx-select="#jobs" hx-swap="outerHTML settle:0">
    <table>
      <thead><tr><th scope="col">Job</th><th scope="col">State</th><th scope="col">By</th><th scope="col">Started</th></tr></thead>
      <tbody>
        @for(BackgroundJob job : jobs)
          !{String state = job.status().state().toString();}
          <tr>
            <td><a id="job-${job.id()}" href="${Urls.job(job.id())}">${job.title()}</a></td>
            <td><span class="tag ${state}">${state}</span>
              @if(job.status().state() == BackgroundJob.State.RUNNING)<span class="hint">${job.status().stage().name()}</span>@endif</td>
            <td>${job.author()}</td>
            <td><time datetime="${job.started().toString()}">${job.started().toString()}</time></td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
