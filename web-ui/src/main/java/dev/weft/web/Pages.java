package dev.weft.web;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The pages. Each is whole and has its own URL; htmx only swaps in the part of it that changed. */
final class Pages {
    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
    private final Weft weft;

    Pages(Weft weft) {
        this.weft = weft;
    }

    void search(Context context) {
        String words = Objects.requireNonNullElse(context.queryParam("q"), "");
        render(context, "search.jte", words.isBlank() ? new SearchPage("", List.of(), List.of(), "") : search(words));
    }

    void refuse(Context context, Refusal refusal) {
        render(context, "refusal.jte", refusal.getMessage());
    }

    private SearchPage search(String words) {
        try (Result result = weft.search(words, Weft.USUAL_MATCHES)) {
            List<String> columns = result.fields().stream().map(Field::name).toList();
            List<SearchPage.Hit> hits = new ArrayList<>();
            while (result.next()) {
                hits.add(new SearchPage.Hit(
                        pieces(result, columns, "table"),
                        pieces(result, columns, "column"),
                        result.get(columns.indexOf("score")) instanceof Number score ? score.doubleValue() : 0,
                        pieces(result, columns, "why")));
            }
            return new SearchPage(words, hits, result.notes(), "");
        } catch (WeftException e) {
            return new SearchPage(words, List.of(), List.of(), e.getMessage());
        }
    }

    private static List<SearchPage.Piece> pieces(Result result, List<String> columns, String field) {
        String text = Objects.toString(result.get(columns.indexOf(field)), "");
        List<SearchPage.Piece> pieces = new ArrayList<>();
        int done = 0;
        for (Highlight highlight : result.highlights()) {
            if (highlight.field().equals(field)) {
                pieces.add(new SearchPage.Piece(text.substring(done, highlight.start()), false));
                pieces.add(new SearchPage.Piece(text.substring(highlight.start(), highlight.end()), true));
                done = highlight.end();
            }
        }
        if (done < text.length()) {
            pieces.add(new SearchPage.Piece(text.substring(done), false));
        }
        return pieces;
    }

    private void render(Context context, String template, Object model) {
        StringOutput html = new StringOutput();
        templates.render(template, model, html);
        context.contentType("text/html; charset=utf-8").result(html.toString());
    }
}
