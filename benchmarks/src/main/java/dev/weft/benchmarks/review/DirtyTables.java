package dev.weft.benchmarks.review;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.opencsv.CSVWriter;
import dev.weft.benchmarks.MadeUpWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Writes made-up pairs of dirty.csv and clean.csv, with other kinds of errors than the public sets have, to a folder. */
public final class DirtyTables {
    private static final int ROWS = 1_500;

    /** @param rate the share of cells that are put through the error, which may leave some as they are */
    private record Column(String name, IntFunction<String> value, double rate, UnaryOperator<String> error) {
        Column(String name, IntFunction<String> value) {
            this(name, value, 0, UnaryOperator.identity());
        }
    }

    private final Random random = new Random(1);
    private final List<String> words =
            IntStream.range(0, 3_000).mapToObj(i -> MadeUpWords.word(random)).toList();

    private DirtyTables() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        DirtyTables tables = new DirtyTables();
        tables.write(folder.resolve("films"), tables.films());
        tables.write(folder.resolve("articles"), tables.articles());
        tables.write(folder.resolve("payroll"), tables.payroll());
        tables.write(folder.resolve("quotes"), tables.quotes());
    }

    private List<Column> films() {
        return List.of(
                new Column("title", row -> phrase(1 + random.nextInt(3))),
                new Column(
                        "year",
                        row -> "" + (1950 + random.nextInt(70)),
                        0.05,
                        it -> it + " " + (Integer.parseInt(it) + 1)),
                new Column(
                        "released",
                        row -> day().format(format("d MMMM uuuu")),
                        0.2,
                        it -> LocalDate.parse(it, format("d MMMM uuuu")).format(format("MMM d, uuuu"))),
                new Column("length", row -> (70 + random.nextInt(90)) + " min", 0.1, it -> {
                    int minutes = Integer.parseInt(it.replace(" min", ""));
                    return minutes / 60 + " hr. " + minutes % 60 + " min.";
                }),
                new Column(
                        "rating",
                        row -> (1 + random.nextInt(9)) + "." + (1 + random.nextInt(9)),
                        0.15,
                        it -> it + "/10"),
                new Column(
                        "votes",
                        row -> "" + (10 + random.nextInt(90_000)),
                        0.7,
                        it -> String.format(Locale.ROOT, "%,d", Integer.parseInt(it))),
                new Column("genres", row -> word(8) + "," + word(8), 0.1, it -> it.replace(",", " | ")),
                new Column("director", row -> word(200) + " " + word(400)));
    }

    private List<Column> articles() {
        return List.of(
                new Column("title", row -> phrase(4 + random.nextInt(6)), 0.04, it -> it.toUpperCase(Locale.ROOT)),
                new Column("journal", row -> "Journal of " + words.get(group(row, 120)), 0.05, it -> ""),
                new Column(
                        "issn",
                        row -> (1000 + 61 * group(row, 120)) + "-" + (2000 + 13 * group(row, 120)),
                        0.08,
                        it -> it.replace("-", "")),
                new Column(
                        "language",
                        row -> random.nextInt(5) == 0 ? "ger" : "eng",
                        0.1,
                        it -> it.equals("eng") ? "English" : "German"),
                new Column(
                        "volume",
                        row -> random.nextInt(10) == 0 ? "" : "" + (1 + random.nextInt(80)),
                        1,
                        it -> it.isEmpty() ? "-1" : it),
                new Column(
                        "created",
                        row -> day().format(format("M/d/uu")),
                        0.9,
                        it -> it.replaceAll("(.*)/(.*)/(.*)", "$3/$1/$2")),
                new Column(
                        "author",
                        row -> word(300) + " " + word(900).replace('u', 'ü').replace('e', 'é'),
                        0.3,
                        it -> new String(it.getBytes(UTF_8), ISO_8859_1)),
                new Column("pages", row -> (row % 400 + 1) + "-" + (row % 400 + 2 + random.nextInt(20))));
    }

    private List<Column> payroll() {
        return List.of(
                new Column("first_name", row -> word(150), 0.02, it -> MadeUpWords.mistyped(it, random)),
                new Column(
                        "last_name",
                        row -> (random.nextInt(20) == 0 ? "O'" : "") + word(2_000),
                        1,
                        it -> it.replace("'", "''")),
                new Column(
                        "zip",
                        row -> String.format(Locale.ROOT, "%05d", 1_000 + 450 * group(row, 200)),
                        0.6,
                        it -> "" + Integer.parseInt(it)),
                new Column("city", row -> words.get(group(row, 200) / 2), 0.03, it -> word(100)),
                new Column("region", row -> words.get(500 + group(row, 200) / 20), 0.02, it -> it + "-*"),
                new Column(
                        "married", row -> random.nextBoolean() ? "Y" : "N", 0.05, it -> it.equals("Y") ? "yes" : "no"),
                new Column("salary", row -> "" + 500 * (40 + random.nextInt(120)), 0.02, it -> it + "00"),
                new Column(
                        "phone",
                        row -> (200 + random.nextInt(700)) + "-" + (1000 + random.nextInt(9000)),
                        0.05,
                        it -> it.replace('0', 'O')));
    }

    /** Ten feeds quote each item. Six of them copy one stale list, which is wrong for half of the items. */
    private List<Column> quotes() {
        return List.of(
                new Column("feed", row -> words.get(row % 10)),
                new Column("item", row -> "SKU-" + (100 + row / 10)),
                new Column("price", row -> "" + (100 + row / 10 * 7919 % 900), 1, new UnaryOperator<>() {
                    private int row;

                    @Override
                    public String apply(String price) {
                        boolean isStale = row % 10 < 6 && row / 10 % 2 == 0;
                        row++;
                        return isStale ? "" + (Integer.parseInt(price) + 5) : price;
                    }
                }),
                new Column(
                        "maker",
                        row -> words.get(100 + row / 10 % 37),
                        0.3,
                        it -> random.nextBoolean() ? "" : word(37)));
    }

    private void write(Path folder, List<Column> columns) throws IOException {
        Files.createDirectories(folder);
        try (CSVWriter clean = new CSVWriter(Files.newBufferedWriter(folder.resolve("clean.csv")));
                CSVWriter dirty = new CSVWriter(Files.newBufferedWriter(folder.resolve("dirty.csv")))) {
            for (int row = -1; row < ROWS; row++) {
                List<String> right = new ArrayList<>(List.of(row < 0 ? "id" : "" + (row + 1)));
                List<String> written = new ArrayList<>(right);
                for (Column column : columns) {
                    String value = row < 0 ? column.name() : column.value().apply(row);
                    right.add(value);
                    written.add(
                            row >= 0 && random.nextDouble() < column.rate()
                                    ? column.error().apply(value)
                                    : value);
                }
                clean.writeNext(right.toArray(String[]::new), false);
                dirty.writeNext(written.toArray(String[]::new), false);
            }
        }
    }

    private static int group(int row, int groups) {
        return new Random(row * 7919L).nextInt(groups);
    }

    private String word(int among) {
        return words.get(random.nextInt(among));
    }

    private String phrase(int length) {
        return String.join(
                " ",
                IntStream.range(0, length).mapToObj(i -> word(words.size())).toList());
    }

    private LocalDate day() {
        return LocalDate.of(2001, 1, 1).plusDays(random.nextInt(7_000));
    }

    private static DateTimeFormatter format(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    }
}
