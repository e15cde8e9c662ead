@param String message
<div class="empty">
  <h2>Profile first</h2>
  <p title="${message}">Weft finds the links between tables when it profiles them, and these are not profiled as they are now.</p>
  <a class="button primary" href="/sources">Go to the sources</a>
</div>
