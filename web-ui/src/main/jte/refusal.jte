@param String message
<h1>Not available</h1>
<section id="results">@template.problem(message)</section>
