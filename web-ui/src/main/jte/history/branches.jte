@import dev.weft.web.call.Listing
@import dev.weft.web.page.Urls
@param dev.weft.web.page.history.HistoryPage page
<section id="branches" class="card stack">
  <h2>Branches</h2>
  <ul class="stack">
    @for(Listing.Row branch : page.branches())
      !{String name = branch.text("branch");}
      <li>
        <strong>${name}</strong> <span class="hint">${branch.number("step") == 0 ? "at the start" : "at step " + branch.text("step")}</span>
        @if(name.equals(page.steps().branch()))
          <span class="tag good">current</span>
        @else
          <div class="row">
            @if(page.mayWrite())<button class="small" hx-post="${Urls.of("/history/switch", "name", name)}" aria-label="Switch to ${name}">Switch</button>@endif
            <a class="button small" href="${Urls.of("/history/compare", "one", name, "other", page.steps().branch())}" aria-label="Compare with ${name}">Compare</a>
            @if(page.mayWrite())
              @template.confirm("delete-" + name, "Delete", "the branch " + name, Urls.of("/history/delete", "name", name),
                  @`Only its name goes. A new branch from step ${branch.text("step")} brings it back.`)
            @endif
          </div>
        @endif
      </li>
    @endfor
  </ul>
  <p class="hint">A branch lets you try changes apart. A switch holds for everyone who uses this workspace.</p>
  @if(page.mayWrite())
    <form id="new-branch" class="stack" method="post" action="/history/branch" hx-post="/history/branch">
      <label class="field"><span>New branch</span><input name="name" required maxlength="100" placeholder="trial" autocomplete="off" spellcheck="false"></label>
      <label class="field"><span>From step</span><input name="at" type="number" min="0" placeholder="the newest"></label>
      <div class="row apart"><label><input type="checkbox" name="switch" checked> Switch to it</label><button>Make it</button></div>
    </form>
  @endif
</section>
