@param dev.weft.web.page.views.ViewsPage.Top top
<link rel="stylesheet" href="/assets/views.css">
<h1>Views</h1>
<p class="lead">A view is a saved query. A materialized one keeps its rows, and knows when they are out of date.</p>
@if(top.report().isPresent())@template.views.report(top.report().get(), top.mayWrite())@endif
@template.later("/views/list", "Asking the sources what has changed")
