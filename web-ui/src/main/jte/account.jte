@param dev.weft.web.call.Caller caller
<h1>Your name</h1>
<p class="lead">
  @if(caller.mayWrite())
    Each step that you save carries this name in the history, and Undo takes back the last step of this name.
  @else
    You can search and query, but change nothing. Your queries and jobs carry this name.
  @endif
  Nothing checks a name: anyone with the link can give any.
</p>
<div class="stack">
  <form class="row" hx-post="/account">
    <label for="name">Name</label>
    <input id="name" name="name" value="${caller.name()}" maxlength="64" autocomplete="name" autofocus>
    <button class="primary">Save</button>
  </form>
  <form hx-post="/account/sign-out"><button>Sign out</button></form>
</div>
