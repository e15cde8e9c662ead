<%-- A small button that asks before it posts. The id must be the only one of its page. --%>
@param String id
@param String verb
@param String what
@param String url
@param gg.jte.Content consequence
<button class="small danger" type="button" popovertarget="${id}" aria-label="${verb} ${what}">${verb}</button>
<div id="${id}" class="card confirm" popover role="alertdialog" aria-labelledby="${id}-question">
  <h2 id="${id}-question">${verb} ${what}?</h2>
  <p>${consequence}</p>
  <div class="row">
    <button type="button" popovertarget="${id}" popovertargetaction="hide" autofocus>Keep it</button>
    <button class="danger" type="button" popovertarget="${id}" popovertargetaction="hide" hx-post="${url}">${verb}</button>
  </div>
</div>
