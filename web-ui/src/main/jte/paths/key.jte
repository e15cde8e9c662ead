@param dev.weft.web.page.paths.Ranking.Entry entry
<svg class="curve ${entry.look()}" width="28" height="10" aria-hidden="true"><polyline points="0,5 28,5"></polyline></svg> <strong>${entry.letter()}</strong>
