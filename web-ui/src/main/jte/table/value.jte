@import dev.weft.web.page.table.Wording
@param java.util.Optional<String> value
@param int most = 80
@if(value.isPresent())<span class="value">${Wording.brief(value.get(), most)}</span>@else<span class="null">NULL</span>@endif
