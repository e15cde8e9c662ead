package dev.weft.mediator.listing;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.TEXT;
import static dev.weft.adapters.data.DataType.TIMESTAMPTZ;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.view.Build;
import dev.weft.mediator.view.Checker;
import dev.weft.mediator.view.Refreshed;
import dev.weft.mediator.view.ViewStanding;
import dev.weft.mediator.view.delta.Outcome;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of {@code view list} and {@code view refresh}. */
public final class ViewListings {
    private ViewListings() {}

    /** It waits for every source that a materialized view reads. */
    public static Answer list(Job job, List<Definition> views) {
        Checker checker = new Checker(job.shelf(), job, job.cancellation());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Definition view : views) {
            rows.add(view.isStored() ? stored(view, job.shelf().find(view, job), checker) : plain(view));
        }
        List<Field> fields = List.of(
                new Field("view", TEXT),
                new Field("state", TEXT),
                new Field("rows", BIGINT),
                new Field("last_fresh", TIMESTAMPTZ),
                new Field("why", TEXT),
                new Field("sql", TEXT));
        return new Answer(Rows.of(fields, rows), List.of());
    }

    private static List<@Nullable Object> plain(Definition view) {
        return Arrays.asList(view.name(), "not stored", null, null, "", view.body());
    }

    private static List<@Nullable Object> stored(Definition view, Optional<Build> build, Checker checker) {
        ViewStanding standing = checker.standing(view, build);
        return Arrays.asList(
                view.name(),
                standing.state().toString(),
                build.map(it -> it.snapshot().rows()).orElse(null),
                standing.checked()
                        .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
                        .orElse(null),
                standing.why(),
                view.body());
    }

    public static Answer refreshed(List<Refreshed> views, List<String> notes) {
        if (views.isEmpty()) {
            return Answer.done(List.of("There is no materialized view to refresh."));
        }
        List<Field> fields = List.of(
                new Field("view", TEXT),
                new Field("did", TEXT),
                new Field("rows", BIGINT),
                new Field("added", BIGINT),
                new Field("removed", BIGINT),
                new Field("why", TEXT));
        return new Answer(Rows.of(fields, views.stream().map(ViewListings::row).toList()), notes);
    }

    private static List<@Nullable Object> row(Refreshed view) {
        if (view instanceof Refreshed.Failed failed) {
            return Arrays.asList(
                    view.view(), "failed", null, null, null, failed.failure().getMessage());
        }
        Refreshed.Done done = (Refreshed.Done) view;
        String cause = done.before().why();
        if (done.outcome() instanceof Outcome.Changed changed) {
            return Arrays.asList(view.view(), "updated", done.rows(), changed.added(), changed.removed(), cause);
        }
        if (done.outcome() instanceof Outcome.Rebuilt rebuilt) {
            boolean isPlain = cause.isEmpty() || done.before().state() == ViewStanding.State.NOT_BUILT;
            String why = isPlain ? rebuilt.why() : cause + "; rebuilt since " + rebuilt.why();
            return Arrays.asList(view.view(), "rebuilt", done.rows(), null, null, why);
        }
        String why = cause.isEmpty() ? "nothing changed" : cause + ", but its rows are the same";
        return Arrays.asList(view.view(), "nothing", done.rows(), 0L, 0L, why);
    }
}
