package dev.weft.benchmarks;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The F1 of discovered foreign keys. The argument is a folder with, for each database, a folder {@code NAME} of CSV
 * files and {@code NAME.keys.tsv}: a header, then referring table, its columns, key table and its columns.
 */
public final class ForeignKeyBenchmark {
    private static final String SOURCE = "db";

    private ForeignKeyBenchmark() {}

    public static void main(String[] args) throws IOException {
        List<Path> databases;
        try (Stream<Path> entries = Files.list(Path.of(args[0]))) {
            databases = entries.filter(Files::isDirectory).sorted().toList();
        }
        double sum = 0;
        for (Path database : databases) {
            Set<String> truth = declared(database.resolveSibling(database.getFileName() + ".keys.tsv"));
            Set<String> found = discovered(database);
            int right = Sets.intersection(truth, found).size();
            double f1 = 2.0 * right / (truth.size() + found.size());
            sum += f1;
            System.out.printf(
                    Locale.ROOT,
                    "%s: F1 %.2f (%d declared, %d found, %d right)%n",
                    database.getFileName(),
                    f1,
                    truth.size(),
                    found.size(),
                    right);
            Sets.difference(truth, found).forEach(key -> System.out.println("  missed " + key));
            Sets.difference(found, truth).forEach(key -> System.out.println("  extra  " + key));
        }
        System.out.printf(Locale.ROOT, "mean F1 %.2f%n", sum / databases.size());
    }

    private static Set<String> declared(Path file) throws IOException {
        Set<String> keys = new TreeSet<>();
        for (String line : Files.readAllLines(file).stream().skip(1).toList()) {
            String[] cells = line.split("\t", -1);
            keys.add(key(
                    SOURCE + "." + cells[0],
                    List.of(cells[1].split(",", -1)),
                    SOURCE + "." + cells[2],
                    List.of(cells[3].split(",", -1))));
        }
        return keys;
    }

    private static Set<String> discovered(Path database) throws IOException {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            weft.add(SOURCE, database.toString(), new Cancellation()).close();
            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
            Set<String> keys = new TreeSet<>();
            for (var link :
                    weft.links(Optional.empty(), Optional.of("foreign-key")).toList()) {
                if (link.get(2) instanceof List<?> columns && link.get(4) instanceof List<?> key) {
                    keys.add(key(String.valueOf(link.get(1)), columns, String.valueOf(link.get(3)), key));
                }
            }
            return keys;
        }
    }

    /** The same text for the same pairs of columns, in whatever order. */
    private static String key(String from, List<?> columns, String to, List<?> key) {
        return from + " -> " + to + " "
                + IntStream.range(0, columns.size())
                        .mapToObj(at -> columns.get(at) + "=" + key.get(at))
                        .sorted()
                        .toList();
    }
}
