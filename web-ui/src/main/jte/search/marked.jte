@import dev.weft.web.page.search.ShownHit
@param java.util.List<ShownHit.Piece> pieces
@for(ShownHit.Piece piece : pieces)@if(piece.isMatch())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor