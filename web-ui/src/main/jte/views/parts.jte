@import dev.weft.mediator.ViewOutline
@import dev.weft.web.page.views.ViewsPage
@param java.util.List<ViewOutline.Part> parts
<ul class="parts">
  @for(ViewOutline.Part part : parts)
    <li>
      <a href="${ViewsPage.url(part)}">${part.name()}</a> <span class="hint">${part.kind()}@if(part.isRepeated()), as above@endif</span>
      @if(part.state().isPresent())<span class="tag ${ViewsPage.tone(part.state().get())}">${part.state().get()}</span>@endif
      @if(!part.builtFrom().isEmpty())@template.views.parts(part.builtFrom())@endif
    </li>
  @endfor
</ul>
