@param String id
@param String view
@template.confirm(id, "Drop", view, dev.weft.web.page.Urls.of("/views/drop", "name", view),
    @`Any rows that it has stored are deleted. Undo in the history brings the view back.`)
