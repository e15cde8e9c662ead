@param String message
@template.layout(title = "Not available", content = @`
  <section id="results">
    <p class="problem" role="alert">${message}</p>
  </section>
`)
