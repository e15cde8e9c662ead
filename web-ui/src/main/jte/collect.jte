<%-- Adds a column, as TABLE.column, to those that the paths page joins, or takes it out. --%>
@param String column
<button class="small collect" type="button" data-collect="${column}" aria-pressed="false" aria-label="Collect ${column}">Collect</button>
