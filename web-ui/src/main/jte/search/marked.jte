@import dev.weft.web.page.search.SearchPage
@import java.util.List
@param List<SearchPage.Piece> pieces
@for(SearchPage.Piece piece : pieces)@if(piece.isMatch())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor