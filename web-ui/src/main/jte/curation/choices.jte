<%-- The names that a field with list="names" offers. --%>
@param boolean views
<datalist id="names" hx-get="/choices?views=${views}" hx-trigger="load"></datalist>
