@param dev.weft.adapters.error.PlacedException mistake
<p class="problem" role="alert" data-line="${mistake.place().line()}" data-column="${mistake.place().column()}">@template.message(mistake.problem())</p>
