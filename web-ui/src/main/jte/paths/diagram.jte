@import dev.weft.web.page.Urls
@import dev.weft.web.page.graph.Around
@import dev.weft.web.page.graph.StoreLook
@import dev.weft.web.page.paths.Diagram
@param Diagram diagram
<div class="diagram">
  <svg class="${diagram.mayShrink() ? "shrinking" : null}" width="${diagram.width()}" height="${diagram.height()}" viewBox="0 0 ${diagram.width()} ${diagram.height()}" role="group" aria-label="The tables and their joins">
    @for(Diagram.Box box : diagram.boxes())
      !{var name = box.table().name(); StoreLook look = StoreLook.of(box.table());}
      <g class="${look.tone()}">
        <rect x="${box.x()}" y="${box.y()}" width="${Diagram.BOX_WIDTH}" height="${box.height()}" rx="7"></rect>
        <path class="rule" d="M${box.x()} ${box.y() + Diagram.HEAD}h${Diagram.BOX_WIDTH}"></path>
        <polygon points="${look.outline()}" transform="translate(${box.x() + 15} ${box.y() + 13}) scale(5)"></polygon>
        <text class="minor" x="${box.x() + 25}" y="${box.y() + 17}">${Diagram.fitted(name.source())}</text>
        <a href="${Urls.table(name.toString())}"><title>${name.toString()}</title><text class="name" x="${box.x() + 10}" y="${box.y() + 34}">${Diagram.fitted(name.local())}</text></a>
        @for(Diagram.Column column : box.columns())
          <text class="${column.isCollected() ? "collected" : "joined"}" x="${box.x() + 10}" y="${column.y() + 4}"><title>${column.name()}</title>${Diagram.fitted(column.name())}</text>
        @endfor
      </g>
    @endfor
    @for(Diagram.Join join : diagram.joins())
      <a class="join ${join.link().kind()}" href="${Urls.of("/graph", "table", join.link().from().table(), "link", Around.id(join.link()))}">
        <title>${join.link().from().table().toString()} to ${join.link().to().table().toString()}: ${join.link().why()}</title>
        <path d="${join.lines()}"></path>
        <path class="head" d="${join.heads()}"></path>
        <text class="minor" x="${join.labelX()}" y="${join.labelY()}" text-anchor="middle">${join.link().kind().replace('-', ' ')}</text>
      </a>
    @endfor
  </svg>
</div>
