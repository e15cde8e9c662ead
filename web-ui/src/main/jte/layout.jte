@import dev.weft.web.page.Frame
@param Frame frame
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="htmx-config" content='{"allowEval": false, "allowScriptTags": false, "includeIndicatorStyles": false, "historyCacheSize": 0, "refreshOnHistoryMiss": true, "attributesToSettle": [], "responseHandling": [{"code": "...", "swap": true}]}'>
  <title>${frame.title()} · Weft</title>
  <link rel="icon" href="/assets/weft.svg" type="image/svg+xml">
  <link rel="stylesheet" href="/assets/weft.css">
  <script src="/assets/theme.js"></script>
  <script src="/webjars/htmx.org/2.0.8/dist/htmx.min.js" defer></script>
  <script src="/assets/frame.js" type="module"></script>
</head>
<body>
  <a class="skip" href="#main">Skip to the content</a>
  <header class="side">
    <a class="brand" href="/"><img src="/assets/weft.svg" alt="" width="26" height="26">Weft</a>
    @if(!frame.who().isEmpty())
      <nav aria-label="Pages">
        @for(Frame.Group group : Frame.MENU)
          <p>${group.name()}</p>
          @for(Frame.Entry entry : group.entries())
            <a href="${entry.path()}" aria-current="${entry.path().equals(frame.area()) ? "page" : "false"}">${entry.name()}
              @if(entry.path().equals("/paths"))<span id="collected" class="count" title="Collected columns" hidden></span>@endif
              @if(entry.path().equals("/jobs") && frame.jobs() > 0)<span class="count" title="Open jobs">${frame.jobs()}</span>@endif
            </a>
          @endfor
        @endfor
      </nav>
      <footer>
        <span><a href="/account" title="Change your name, or sign out">${frame.who()}</a> on <a href="/history">${frame.branch()}</a></span>
        <button id="theme" class="small" type="button">Light or dark</button>
      </footer>
    @endif
  </header>
  <main id="main" tabindex="-1">
    <div id="messages" aria-live="polite">
      @if(!frame.notes().isEmpty())
        <div class="said" role="status">@for(String note : frame.notes())<p>@template.message(note)</p>@endfor</div>
      @endif
    </div>
    ${content}
  </main>
</body>
</html>
