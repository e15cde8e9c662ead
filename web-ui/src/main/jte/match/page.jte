@param dev.weft.web.page.match.MatchScreen screen
<link rel="stylesheet" href="/assets/curation.css">
<script src="/assets/keys.js" type="module"></script>
<div class="row apart"><h1>${screen.address().name()}</h1><a href="${screen.address().url("/match")}">See the pairs found</a></div>
<p class="subject">${screen.isSecondOpinion() ? "Second opinions" : "Labelling"} as <strong>${screen.address().by()}</strong>. Each answer is saved at once, so you can leave at any time.</p>
@template.match.sitting(screen)
