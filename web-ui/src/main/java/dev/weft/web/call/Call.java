package dev.weft.web.call;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request while it is answered. A parameter comes from the URL or a form, and counts as left out if it is blank. */
public final class Call implements AutoCloseable {
    private final Context context;
    private final Turn turn;
    private final JobBoard jobs;
    private @Nullable HangUpWatch watch;

    Call(Context context, Turn turn, JobBoard jobs) {
        this.context = context;
        this.turn = turn;
        this.jobs = jobs;
    }

    public Context context() {
        return context;
    }

    public JobBoard jobs() {
        return jobs;
    }

    /**
     * What stops this request's work when the caller hangs up, its time is up or the server stops. All work that asks a
     * store needs it, so this is where the request waits for its turn. A request that never asks for it never waits.
     */
    public synchronized Cancellation cancellation() {
        cancelOnHangUp(turn.cancellation());
        turn.take();
        return turn.cancellation();
    }

    /** For a request whose work {@linkplain Calls#hold holds a turn} of its own, in place of {@link #cancellation}. */
    public synchronized void cancelOnHangUp(Cancellation work) {
        if (watch == null) {
            watch = new HangUpWatch(context, work);
        }
    }

    @Override
    public synchronized void close() {
        turn.close();
        if (watch != null) {
            watch.close();
        }
    }

    public Caller caller() {
        return Caller.of(context);
    }

    public Weft weft() {
        return caller().weft();
    }

    public Optional<String> one(String name) {
        return all(name).stream().findFirst();
    }

    public String required(String name) {
        return one(name).orElseThrow(() -> missing(name));
    }

    private static WeftException missing(String name) {
        return invalidArgument("Give a value for " + name + ".");
    }

    public List<String> all(String name) {
        return asSent(name).filter(value -> !value.isBlank()).toList();
    }

    /** The lines of a text area that are not blank, without the spaces round them. */
    public List<String> lines(String name) {
        return all(name).stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** A value that may be blank, such as that of a cell. */
    public Optional<String> verbatim(String name) {
        return asSent(name).findFirst();
    }

    private Stream<String> asSent(String name) {
        return Stream.concat(
                context.queryParams(name).stream(),
                context.isFormUrlencoded() ? context.formParams(name).stream() : Stream.empty());
    }

    public boolean flag(String name) {
        return one(name).filter(value -> !value.equals("false")).isPresent();
    }

    public Optional<Integer> whole(String name) {
        return one(name).map(typed -> {
            try {
                return Integer.valueOf(typed.strip());
            } catch (NumberFormatException e) {
                throw new WeftException(
                        ErrorCode.INVALID_ARGUMENT, "The " + name + " must be a whole number, such as 50.", e);
            }
        });
    }

    public int requiredWhole(String name) {
        return whole(name).orElseThrow(() -> missing(name));
    }

    public Optional<Double> number(String name) {
        return one(name).map(typed -> {
            try {
                return Double.valueOf(typed);
            } catch (NumberFormatException e) {
                throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The " + name + " must be a number.", e);
            }
        });
    }
}
