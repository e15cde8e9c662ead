@import dev.weft.web.page.search.Hit
@param java.util.List<Hit.Piece> pieces
@for(Hit.Piece piece : pieces)@if(piece.isMatch())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor