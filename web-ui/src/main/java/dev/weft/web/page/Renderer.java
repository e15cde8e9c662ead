package dev.weft.web.page;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weft.web.call.Call;
import dev.weft.web.call.Caller;
import dev.weft.web.call.Refusal;
import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Turns views and failures into responses. */
final class Renderer {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SAID = "weft-said";
    private static final int MOST_UNREAD = 100;

    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);

    /** The notes of actions, until the next page shows them. A cookie names them, so no link can put words on a page. */
    private final Cache<String, List<String>> said =
            CacheBuilder.newBuilder().maximumSize(MOST_UNREAD).build();

    void show(Call call, View view) {
        Context context = call.context();
        if (view instanceof View.Page page) {
            framed(context, frame(call, page), html(page.template(), page.model()));
        } else if (view instanceof View.Part part) {
            send(context, html(part.template(), part.model()));
        } else if (view instanceof View.Redirect redirect) {
            redirect(context, redirect);
        } else if (view instanceof View.Json json) {
            context.contentType("application/json; charset=utf-8")
                    .result(JSON.valueToTree(json.value()).toString());
        }
    }

    void showFailure(Call call, Refusal refusal) {
        if (Htmx.asksForPart(call.context())) {
            refuse(call.context(), refusal);
        } else {
            call.context().status(refusal.status());
            show(call, new View.Page("Not available", call.context().path(), "refusal.jte", refusal.getMessage()));
        }
    }

    /** A part comes with the status 200, since a mistake in a form is no fault of the page. */
    void refuse(Context context, Refusal refusal) {
        if (Htmx.asksForPart(context)) {
            Htmx.showProblem(context.status(HttpStatus.OK));
            send(context, html("problem.jte", refusal.getMessage()));
        } else {
            context.status(refusal.status());
            framed(
                    context,
                    new Frame("Not available", "", "", "", 0, List.of()),
                    html("refusal.jte", refusal.getMessage()));
        }
    }

    private Frame frame(Call call, View.Page page) {
        Caller caller = call.caller();
        return new Frame(
                page.title(),
                page.area(),
                caller.name() + (caller.mayWrite() ? "" : " (read-only)"),
                caller.weft().branch(),
                call.jobs().open().size(),
                Optional.ofNullable(call.context().cookie(SAID))
                        .map(said.asMap()::remove)
                        .orElse(List.of()));
    }

    private void redirect(Context context, View.Redirect redirect) {
        String id = UUID.randomUUID().toString();
        said.put(id, redirect.notes());
        context.cookie(new Cookie(SAID, id, "/", -1, false, true, null, SameSite.STRICT));
        if (Htmx.asksForPart(context)) {
            Htmx.redirect(context, redirect.url());
        } else {
            context.header("Location", redirect.url()).status(HttpStatus.SEE_OTHER);
        }
    }

    private void framed(Context context, Frame frame, String inner) {
        Content content = out -> out.writeContent(inner);
        StringOutput html = new StringOutput();
        templates.render("layout.jte", Map.<String, Object>of("frame", frame, "content", content), html);
        send(context, html.toString());
    }

    private String html(String template, Object model) {
        StringOutput html = new StringOutput();
        templates.render(template, model, html);
        return html.toString();
    }

    private static void send(Context context, String html) {
        context.contentType("text/html; charset=utf-8").result(html);
    }
}
