@param java.util.List<dev.weft.mediator.PairQuestion.Piece> pieces
<span class="exact">@for(var piece : pieces)@if(piece.differs())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor</span>
