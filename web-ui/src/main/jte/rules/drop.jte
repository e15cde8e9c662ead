@import dev.weft.web.page.Urls
@param String id
@param String name
@param String kind
@param String table
@template.confirm(id, "Drop", "the " + kind + " " + name, Urls.of("/rules/drop", "name", name, "table", table), @`Queries no longer use it${kind.equals("match") ? ", and any labels go with it" : ""}. History can undo this.`)
