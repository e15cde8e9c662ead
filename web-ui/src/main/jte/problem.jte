@param String message
<p class="problem" role="alert">@template.message(message)</p>
