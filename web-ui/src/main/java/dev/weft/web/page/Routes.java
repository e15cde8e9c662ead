package dev.weft.web.page;

import dev.weft.web.call.Call;
import dev.weft.web.call.Calls;
import dev.weft.web.call.Refusal;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.function.Function;

/**
 * Where an area says which URLs it answers. A page is whole and survives a reload; htmx only swaps in parts of it. A
 * failure is shown in the place of what was asked for, or for an action above the page, whose form keeps its values.
 */
public final class Routes {
    private final RoutesConfig routes;
    private final Calls calls;
    private final Renderer renderer = new Renderer();

    public Routes(RoutesConfig routes, Calls calls) {
        this.routes = routes;
        this.calls = calls;
    }

    /** A request that changes nothing. */
    public void get(String path, Function<Call, View> handler) {
        routes.get(path, context -> answer(context, handler));
    }

    /** A form that was sent. */
    public void post(String path, Function<Call, View> handler) {
        routes.post(path, context -> {
            context.bodyAsBytes();
            answer(context, handler);
        });
    }

    private void answer(Context context, Function<Call, View> handler) throws IOException {
        calls.run(context, call -> {
            try {
                renderer.show(call, handler.apply(call));
            } catch (RuntimeException e) {
                renderer.showFailure(call, Refusal.of(e));
            }
        });
    }

    /** Answers a request that reached no page. */
    public void refuse(Context context, Refusal refusal) {
        renderer.refuse(context, refusal);
    }
}
