<%-- A message of Weft's. It has no line breaks of its own, which a problem would show. --%>
@import dev.weft.web.page.Directions
@param String message
@for(var piece : Directions.in(message))@if(piece instanceof Directions.Link link)<a href="${link.url()}">${link.text()}</a>@elseif(piece instanceof Directions.Command command)<code>${command.text()}</code>@elseif(piece instanceof Directions.Words words)${words.text()}@endif@endfor