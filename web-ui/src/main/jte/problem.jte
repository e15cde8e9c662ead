@param String message
<p class="problem" role="alert">${message}</p>
