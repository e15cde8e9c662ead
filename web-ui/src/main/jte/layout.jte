@param String title
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="htmx-config" content='{"allowEval": false, "allowScriptTags": false, "includeIndicatorStyles": false, "historyCacheSize": 0, "responseHandling": [{"code": "...", "swap": true}]}'>
  <title>${title} · Weft</title>
  <link rel="icon" href="/assets/weft.svg" type="image/svg+xml">
  <link rel="stylesheet" href="/assets/weft.css">
  <script src="/webjars/htmx.org/2.0.8/dist/htmx.min.js" defer></script>
</head>
<body>
  <header>
    <a class="brand" href="/"><img src="/assets/weft.svg" alt="" width="26" height="26">Weft</a>
  </header>
  <main>
    ${content}
  </main>
</body>
</html>
