@import dev.weft.web.page.Urls
@param String source
<h1>Write-back to ${source}</h1>
<p class="lead">Corrections lie over a <a href="/sources">source</a> without changing it. This shows what putting them into it would do.</p>
@template.later(Urls.of("/sources/write-back/preview", "name", source), "Comparing the corrections with the source")
