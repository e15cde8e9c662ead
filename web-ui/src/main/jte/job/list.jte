@import dev.weft.web.call.Job
@import dev.weft.web.page.Urls
@param java.util.List<Job> jobs
<h1>Jobs</h1>
<p class="lead">Long work goes on in the server, whether or not a page is open.</p>
@if(jobs.isEmpty())
  <div class="empty">
    <h2>No jobs since the server started</h2>
    <p>Profiling <a href="/sources">a source</a> or refreshing <a href="/views">a view</a> starts one.</p>
  </div>
@else
  <div class="scroll">
    <table>
      <thead><tr><th scope="col">Job</th><th scope="col">State</th><th scope="col">By</th><th scope="col">Started</th></tr></thead>
      <tbody>
        @for(Job job : jobs)
          !{String state = job.status().state().toString();}
          <tr>
            <td><a href="${Urls.job(job.id())}">${job.title()}</a></td>
            <td><span class="tag ${state}">${state}</span></td>
            <td>${job.author()}</td>
            <td><time datetime="${job.started().toString()}">${job.started().toString()}</time></td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
