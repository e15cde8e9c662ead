<%-- A part that takes time, and so loads after its page. --%>
@param String url
@param String doing
<div hx-get="${url}" hx-trigger="load" aria-live="polite"><p class="loading">${doing}</p></div>
