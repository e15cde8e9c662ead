@import dev.weft.web.page.Figures
@import dev.weft.web.page.Urls
@param dev.weft.mediator.SourceOutline source
@param boolean mayWrite
<li id="source-${source.name()}" class="source">
  <div>
    <div class="row">
      <h3>${source.name()}</h3>
      @if(source.kind().isPresent())<span class="tag">${source.kind().get()}</span>@endif
      @if(source.isWritable())<span class="tag">writable</span>@endif
      @if(source.isProfiled())
        <span class="tag good">${Figures.count(source.tables().size(), "table")} profiled</span>
      @else
        <span class="tag doubt">not profiled</span>
      @endif
    </div>
    <p class="hint"><code>${source.location()}</code>
      @if(!source.include().isEmpty()) · only <code>${String.join(", ", source.include())}</code>@endif
      @if(!source.exclude().isEmpty()) · without <code>${String.join(", ", source.exclude())}</code>@endif
    </p>
    <div class="state" hx-get="${Urls.of("/sources/state", "name", source.name())}" hx-trigger="intersect once" aria-live="polite"><p class="loading hint">Asking it</p></div>
  </div>
  <div class="row">
    @if(mayWrite)
      <button class="small ${source.isProfiled() ? "" : "primary"}" hx-post="${Urls.of("/sources/profile", "name", source.name())}" aria-label="Profile ${source.name()}">Profile</button>
    @endif
    <a class="button small" href="${Urls.of("/sources/write-back", "name", source.name())}" aria-label="Preview a write-back to ${source.name()}">Write-back</a>
    @if(mayWrite)
      @template.confirm("remove-" + source.name(), "Remove", source.name(), Urls.of("/sources/remove", "name", source.name()),
          @`Weft forgets its settings, password and profiles, and undo does not bring them back. Its data and your history stay as they are.`)
    @endif
  </div>
</li>
