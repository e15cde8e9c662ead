@import dev.weft.web.page.Urls
@param dev.weft.web.page.review.ReviewScreen screen
<link rel="stylesheet" href="/assets/curation.css">
<script src="/assets/keys.js" type="module"></script>
<div class="row apart"><h1>Review</h1><a href="${Urls.review(screen.address().query())}">Leave</a></div>
<p class="subject"><code class="exact">${screen.address().query()}</code></p>
@template.review.sitting(screen)
@template.notes(screen.notes())
