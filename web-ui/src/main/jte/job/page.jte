@param dev.weft.web.call.Job job
<h1>${job.title()}</h1>
@template.job.status(job)
