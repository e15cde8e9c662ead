@param dev.weft.web.call.Caller caller
<div class="empty">
  <h2>This statement changes the workspace</h2>
  @if(caller.mayWrite())
    <p>It runs only when you press Run. <a href="/history">History</a> shows what was done, and can undo it.</p>
  @else
    <p>You have read-only access, so you cannot run it.</p>
  @endif
</div>
