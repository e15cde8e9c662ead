package dev.weft.benchmarks.lake;

import static dev.weft.benchmarks.lake.Vocabulary.pick;

import com.google.errorprone.annotations.FormatMethod;
import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.StageClock;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Times {@code profile}, {@code search} and {@code paths} on a {@link Lake}: {@code lake [TABLES]}, by default 3,000.
 * A lake a tenth as large is profiled first to warm up, and again to compare with.
 */
public final class LakeBenchmark {
    private static final String SOURCE = "lake";
    private static final int SEARCHES = 400;
    private static final int PATHS = 40;

    private LakeBenchmark() {}

    public static void main(String[] args) throws Exception {
        int tables = args.length > 0 ? Integer.parseInt(args[0]) : 3000;
        try (Scratch scratch = new Scratch()) {
            Path small = scratch.folder().resolve("small");
            Path large = scratch.folder().resolve("large");
            Path workspace = scratch.folder().resolve("workspace");
            Lake.write(small, tables / 10);
            List<List<Lake.Table>> families = Lake.write(large, tables);

            firstProfile("to warm up", scratch.folder().resolve("warm-up"), small, tables / 10);
            double few = firstProfile("warm", scratch.folder().resolve("few"), small, tables / 10);
            double all = firstProfile("warm", workspace, large, tables);
            print("ten times the tables take %.1f times as long", all / few);

            Path changed =
                    large.resolve(families.get(families.size() / 2).get(0).name() + ".csv");
            List<String> lines = Files.readAllLines(changed);
            Files.write(changed, lines.subList(0, lines.size() - Lake.ROWS / 10));
            print("with one table changed it takes %.3f of the first time", profile(workspace) / all);

            try (Weft weft = Weft.open(workspace)) {
                searches(weft, large, families);
                paths(weft, families);
            }
        }
    }

    private static double firstProfile(String label, Path workspace, Path lake, int tables) {
        try (Weft weft = Weft.open(workspace)) {
            weft.add(SOURCE, lake.toString(), new Cancellation()).close();
        }
        double seconds = profile(workspace);
        print("%d tables, %s: %.1f s, %.0f rows/s", tables, label, seconds, tables * Lake.ROWS / seconds);
        return seconds;
    }

    /** The workspace is opened anew, so that nothing but compiled code is left of earlier runs. */
    private static double profile(Path workspace) {
        StageClock clock = new StageClock();
        try (Weft weft = Weft.open(workspace)) {
            List<String> summary =
                    weft.profile(List.of(), false, clock, new Cancellation()).notes();
            clock.stop();
            print("  %s (%s)", String.join(" ", summary), clock);
        }
        return clock.total();
    }

    /** The searches that are timed are not those that warm up. */
    private static void searches(Weft weft, Path lake, List<List<Lake.Table>> families) throws Exception {
        Random random = new Random(1);
        List<Double> times = new ArrayList<>();
        int found = 0;
        for (int at = -SEARCHES; at < SEARCHES; at++) {
            String text = searchText(lake, pick(pick(families, random), random), random);
            List<Object> hits = new ArrayList<>();
            double seconds = Timing.seconds(
                    () -> hits.addAll(weft.search(text, UsualLimits.MATCHES).toList()));
            if (at >= 0) {
                times.add(seconds);
                found += hits.isEmpty() ? 0 : 1;
            }
        }
        print("%d searches, of which %d find something: %s", SEARCHES, found, spread(times));
    }

    /** A value, a column's name, both, a table's name, a prefix or a misspelling. */
    private static String searchText(Path lake, Lake.Table table, Random random) throws IOException {
        List<String> lines = Files.readAllLines(lake.resolve(table.name() + ".csv"));
        String[] names = lines.get(0).split(",", -1);
        int column = random.nextInt(names.length);
        String cell = lines.get(1 + random.nextInt(lines.size() - 1)).split(",", -1)[column];
        String value = cell.isEmpty() ? names[column] : cell;
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> value;
            case 3 -> names[column];
            case 4 -> names[column] + " " + value;
            case 5 -> table.name().replace('_', ' ');
            case 6 -> value.substring(0, Math.min(value.length(), 4));
            default -> value.length() < 5 ? value : value.substring(0, 2) + value.substring(3);
        };
    }

    /** Three in four join two to four tables of one family. The others ask for tables that no key connects. */
    private static void paths(Weft weft, List<List<Lake.Table>> families) throws Exception {
        Random random = new Random(2);
        List<List<Lake.Table>> large =
                families.stream().filter(family -> family.size() >= 4).toList();
        List<Double> times = new ArrayList<>();
        int found = 0;
        for (int at = 0; at < PATHS; at++) {
            List<Lake.Table> family = new ArrayList<>(pick(large, random));
            Collections.shuffle(family, random);
            Stream<Lake.Table> tables = at % 4 < 3
                    ? family.stream().limit(2 + at % 4)
                    : Stream.of(family.get(0), pick(pick(families, random), random));
            List<String> columns =
                    tables.map(table -> SOURCE + "." + table.name() + ".status").toList();
            List<Object> paths = new ArrayList<>();
            times.add(Timing.seconds(() ->
                    paths.addAll(weft.paths(columns, 10, new Cancellation()).toList())));
            found += at % 4 < 3 && !paths.isEmpty() ? 1 : 0;
        }
        print(
                "%d calls of paths, with a path for %d of the %d within a family: %s",
                PATHS, found, PATHS * 3 / 4, spread(times));
    }

    private static String spread(List<Double> seconds) {
        List<Double> sorted = seconds.stream().sorted().toList();
        return String.format(
                Locale.ROOT,
                "median %.0f ms, 95th percentile %.0f ms, slowest %.0f ms",
                1e3 * sorted.get(sorted.size() / 2),
                1e3 * sorted.get(sorted.size() * 95 / 100),
                1e3 * sorted.get(sorted.size() - 1));
    }

    @FormatMethod
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
