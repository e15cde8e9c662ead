@param dev.weft.web.call.Listing rows
@if(rows.rows().isEmpty())
  <p>None: both sides give the same rows.</p>
@else
  <p>The first two columns say which side has more of a row, and how many more.</p>
@endif
@template.listing(rows)
