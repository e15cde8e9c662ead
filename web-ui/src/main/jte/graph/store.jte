@import dev.weft.web.page.graph.StoreLook
@param dev.weft.mediator.LinkedTable table
!{StoreLook look = StoreLook.of(table);}
<svg class="store ${look.tone()}" viewBox="-1 -1 2 2" aria-hidden="true"><polygon points="${look.outline()}"></polygon></svg>
