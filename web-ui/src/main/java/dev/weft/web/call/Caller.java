package dev.weft.web.call;

import dev.weft.mediator.Weft;
import io.javalin.http.Context;
import java.util.Objects;

/**
 * Who made a request.
 *
 * @param weft the workspace as they may use it
 */
public record Caller(Weft weft) {
    private static final String ATTRIBUTE = Caller.class.getName();

    /** The caller of a request that was let in. */
    public static Caller of(Context context) {
        return Objects.requireNonNull(context.attribute(ATTRIBUTE));
    }

    /** What their steps are recorded under. */
    public String name() {
        return weft.author();
    }

    public boolean mayWrite() {
        return weft.mayWrite();
    }

    public void admit(Context context) {
        context.attribute(ATTRIBUTE, this);
    }
}
