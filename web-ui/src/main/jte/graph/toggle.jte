<%-- Its id outlasts a swap, so that it keeps the focus. --%>
@import dev.weft.web.page.graph.Around
@param Around around
@param dev.weft.mediator.LinkedTable table
@param String place
!{String name = table.name().toString(); String verb = around.isOpen(table) ? "Collapse" : "Expand";}
<button id="${place}-${Around.id(table.name())}" class="small" type="button" data-table="${Around.id(table.name())}" aria-label="${verb} ${name}"
    hx-get="${around.page().toggling(name)}" hx-push-url="true" disabled="${around.isFull() && !around.isOpen(table)}">${verb}</button>
