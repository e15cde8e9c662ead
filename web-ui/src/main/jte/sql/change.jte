@param dev.weft.web.call.Caller caller
<div class="empty">
  <h2>This statement changes the workspace</h2>
  @if(caller.mayWrite())
    <p>It runs each time that you press Run, and never from a link or a reload. <a href="/history">History</a> shows what was done, and can undo it.</p>
  @else
    <p>You have read-only access, so you cannot run it.</p>
  @endif
</div>
