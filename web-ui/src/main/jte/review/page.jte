@import dev.weft.web.page.Urls
@param dev.weft.web.page.review.ReviewScreen screen
<link rel="stylesheet" href="/assets/curation.css">
<script src="/assets/keys.js" type="module"></script>
<div class="row apart"><h1>Review</h1><a href="${Urls.sql(screen.sql())}">Leave, and see the result</a></div>
<p class="subject"><code class="exact">${screen.address().query()}</code></p>
@template.review.sitting(screen)
