<%-- The fields of a form that posts to /views/save. --%>
@param String sql
@param boolean isFocused
<input type="hidden" name="sql" value="${sql}">
<input name="name" aria-label="Name of the view" placeholder="Name of the view" required autofocus="${isFocused}" autocomplete="off">
<label><input type="checkbox" name="materialized"> Materialized: store its rows</label>
<button class="primary">Save</button>
