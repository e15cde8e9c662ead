package dev.weft.benchmarks.cleaning;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.Scratch;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the suspects that Weft names in databases into which nobody put errors. */
public final class FalseAlarmBenchmark {
    private FalseAlarmBenchmark() {}

    /** Takes a folder whose sub-folders each hold the tables of one database. */
    public static void main(String[] arguments) throws IOException {
        System.out.println("| database | cells | suspects | with a sure suggestion |");
        System.out.println("| --- | --- | --- | --- |");
        try (Stream<Path> folders = Files.list(Path.of(arguments[0]))) {
            for (Path database : folders.filter(Files::isDirectory).sorted().toList()) {
                count(database);
            }
        }
    }

    private static void count(Path database) throws IOException {
        Cancellation never = new Cancellation();
        long cells = 0;
        long suspects = 0;
        long sure = 0;
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            weft.add("data", database.toAbsolutePath().toString(), never).close();
            weft.profile(List.of(), false, Progress.NONE, never).close();
            for (List<@Nullable Object> listed : weft.tables(never).toList()) {
                String table = (String) requireNonNull(listed.get(0));
                cells += weft.sql("TABLE " + table, never).toList().stream()
                        .mapToLong(List::size)
                        .sum();
                List<List<@Nullable Object>> errors =
                        weft.errors(table, Integer.MAX_VALUE, never).toList();
                suspects += errors.size();
                sure += errors.stream()
                        .filter(row ->
                                row.get(6) instanceof Double confidence && confidence >= CleaningBenchmark.APPLIED)
                        .count();
            }
        }
        System.out.printf(Locale.ROOT, "| %s | %,d | %,d | %,d |%n", database.getFileName(), cells, suspects, sure);
    }
}
