<%-- Cells that are looked for only when they are asked for. --%>
@param String title
@param String url
<details hx-get="${url}" hx-trigger="toggle once" hx-target="find .paged" hx-disinherit="*">
  <summary>${title}</summary>
  <div class="paged stack opened"><p class="loading">Checking the rows</p></div>
</details>
