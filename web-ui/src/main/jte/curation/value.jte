@param Object value
@if(value == null)<span class="null">NULL</span>@elseif(value.equals(""))<span class="null">empty text</span>@else<span class="exact">${value.toString()}</span>@endif
