@import dev.weft.web.call.Listing
@import dev.weft.web.page.Urls
@import dev.weft.web.page.table.*
@param TablePage.With<Listing> with
@if(with.part().rows().isEmpty())
  <p class="hint">No table that joins this one has a new column to add.</p>
@else
  <ul class="items tall" tabindex="0" aria-label="Columns that could extend it">
    @for(Listing.Row row : with.part().rows())
      !{String name = row.text("table") + "." + row.text("column");}
      <li class="row">
        <div class="grow">
          <a href="${TablePage.url(row.text("table"), row.text("column"))}">${row.text("table")}.<strong>${row.text("column")}</strong></a>
          @if(Boolean.TRUE.equals(row.get("multiplies")))<span class="tag doubt">adds rows</span>@endif
          <p class="aside">${row.text("why")}</p>
        </div>
        <a class="button small" href="${Urls.sql(row.text("sql"))}" aria-label="Open the SQL that adds ${name}">Open SQL</a>
        @template.collect(name)
      </li>
    @endfor
  </ul>
@endif
