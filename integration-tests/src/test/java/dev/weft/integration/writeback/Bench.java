package dev.weft.integration.writeback;

import static dev.weft.integration.sources.Analyst.lines;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.mediator.Result;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import dev.weft.mediator.WriteBacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A workspace with one writable source, s. */
final class Bench implements AutoCloseable {
    final Weft weft;

    Bench(Path folder, String location, String... exclude) {
        weft = Weft.open(folder);
        weft.add(SourceRequest.of("s", location).withExclude(List.of(exclude)).withWritable(true), new Cancellation())
                .close();
    }

    WriteBacks writeBacks() {
        return weft.writeBacks(new Cancellation());
    }

    void correct(String table, String row, String column, @Nullable String value) {
        weft.correct("s." + table, row, column, value, new Cancellation()).close();
    }

    /** The name of the row that a query of one source cell reads. */
    String rowOf(String query) {
        Result why = weft.why(query, 1, "1", SqlOptions.DEFAULT, new Cancellation());
        return column(why, "row").get(0);
    }

    List<String> sql(String query) {
        return lines(weft.sql(query, new Cancellation()));
    }

    List<String> apply() {
        return column(writeBacks().apply("s"), "state");
    }

    List<String> states() {
        return column(weft.corrections(Optional.empty(), new Cancellation()), "state");
    }

    List<String> steps() {
        return lines(weft.history());
    }

    static List<String> column(Result result, String name) {
        int at = result.fields().stream().map(Field::name).toList().indexOf(name);
        return result.toList().stream().map(row -> String.valueOf(row.get(at))).toList();
    }

    @Override
    public void close() {
        weft.close();
    }
}
