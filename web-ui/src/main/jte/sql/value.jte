@param Object value
@if(value == null)<span class="value null">NULL</span>@elseif("".equals(value))<span class="value null">empty text</span>@else<code class="value">${dev.weft.mediator.Format.text(value)}</code>@endif
