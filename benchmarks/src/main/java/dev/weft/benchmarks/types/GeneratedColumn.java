package dev.weft.benchmarks.types;

import com.google.common.primitives.ImmutableLongArray;
import com.google.errorprone.annotations.FormatMethod;
import dev.weft.linkage.semantic.TypeInference;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column as the engine hands it to a profile: its distinct values, each with its number of rows.
 *
 * @param expected the type that it was made with, or "" for none
 */
record GeneratedColumn(String name, String expected, List<String> values, ImmutableLongArray rows)
        implements TypeInference.Counts {
    private static final List<String> WORDS =
            List.of("river stone amber quiet north lantern maple signal harbour winter copper field".split(" ", -1));

    /** Columns of every built-in type with some garbage, a few near the threshold, and as many of no type. */
    static List<GeneratedColumn> all(int rows) {
        Random r = new Random(1);
        String[] countries = Locale.getISOCountries();
        Supplier<String> word = () -> WORDS.get(r.nextInt(WORDS.size()));
        Supplier<String> email = () -> word.get() + r.nextInt(1_000_000) + "@" + word.get() + ".example";
        Supplier<String> ipv4 =
                () -> text("%d.%d.%d.%d", r.nextInt(224), r.nextInt(256), r.nextInt(256), r.nextInt(256));
        Supplier<String> ipv6 =
                () -> text("2001:db8:%x::%x:%x", r.nextInt(65_536), r.nextInt(65_536), r.nextInt(65_536));
        Supplier<String> time = () -> LocalDateTime.of(2020, 1, 1, 0, 0)
                .plusSeconds(r.nextInt(100_000_000))
                .toString();

        record Recipe(String name, String expected, double garbage, Supplier<String> value) {}
        return Stream.of(
                        new Recipe("contact", "email", 0.01, email),
                        new Recipe("old_contact", "email", 0.04, email),
                        new Recipe("notes_or_mail", "", 0.06, email),
                        new Recipe(
                                "referrer",
                                "url",
                                0.01,
                                () -> "https://" + word.get() + ".example/" + word.get() + "?id=" + r.nextInt(999_999)),
                        new Recipe("client", "ipv4", 0.02, ipv4),
                        new Recipe("server", "ipv6", 0, ipv6),
                        new Recipe("peer", "ip", 0.01, () -> r.nextBoolean() ? ipv4.get() : ipv6.get()),
                        new Recipe("network", "ip-block", 0, () -> ipv4.get() + "/" + (16 + r.nextInt(16))),
                        new Recipe(
                                "reach",
                                "phone",
                                0.02,
                                () -> text("(%d) 555-%04d", 200 + r.nextInt(800), r.nextInt(10_000))),
                        new Recipe("zip", "us-zip", 0.01, () -> text("%05d", 501 + r.nextInt(99_000))),
                        new Recipe("origin", "country", 0.01, () -> countries[r.nextInt(countries.length)]),
                        new Recipe("paid", "currency-amount", 0.01, () -> text("$%,.2f", r.nextInt(5_000_000) / 100.0)),
                        new Recipe("seen", "date-time", 0.01, time),
                        new Recipe("opens", "time-of-day", 0, () -> time.get().substring(11)),
                        new Recipe("token", "uuid", 0, () -> new UUID(r.nextLong(), r.nextLong()).toString()),
                        new Recipe("lat", "latitude", 0, () -> text("%.5f", 180 * r.nextDouble() - 90)),
                        new Recipe("lon", "longitude", 0, () -> text("%.5f", 360 * r.nextDouble() - 180)),
                        new Recipe("book", "isbn", 0.01, () -> isbn(r)),
                        new Recipe("id", "", 0, () -> String.valueOf(r.nextInt(100_000_000))),
                        new Recipe("account", "", 0, () -> String.valueOf(10_000 + r.nextInt(90_000))),
                        new Recipe("serial", "", 0, () -> String.valueOf(2_000_000_000L + r.nextInt(2_000_000_000))),
                        new Recipe("quantity", "", 0, () -> String.valueOf(r.nextInt(50))),
                        new Recipe("price", "", 0, () -> text("%.2f", 900 * r.nextDouble())),
                        new Recipe("temperature", "", 0, () -> text("%.3f", 60 * r.nextDouble() - 20)),
                        new Recipe("status", "", 0, word),
                        new Recipe("initials", "", 0, () -> text("%c%c", 'A' + r.nextInt(26), 'A' + r.nextInt(26))),
                        new Recipe("article", "", 0, () -> text("SKU-%06d", r.nextInt(1_000_000))),
                        new Recipe("checksum", "", 0, () -> text("%016x%016x", r.nextLong(), r.nextLong())),
                        new Recipe(
                                "title",
                                "",
                                0,
                                () -> String.join(
                                        " ", Stream.generate(word).limit(4).toList())),
                        new Recipe("street", "", 0, () -> r.nextInt(9999) + " " + word.get() + " Road"),
                        new Recipe("path", "", 0, () -> "/" + word.get() + "/" + r.nextInt(99_999) + ".html"),
                        new Recipe(
                                "comment",
                                "",
                                0,
                                () -> String.join(
                                                " ",
                                                Stream.generate(word).limit(14).toList()) + "."))
                .map(recipe -> counted(
                        recipe.name(),
                        recipe.expected(),
                        Stream.generate(() -> r.nextDouble() < recipe.garbage()
                                        ? "?" + r.nextInt(5000)
                                        : recipe.value().get())
                                .limit(rows)))
                .toList();
    }

    private static GeneratedColumn counted(String name, String expected, Stream<String> cells) {
        Map<String, Long> counts =
                cells.collect(Collectors.groupingBy(cell -> cell, LinkedHashMap::new, Collectors.counting()));
        return new GeneratedColumn(
                name, expected, List.copyOf(counts.keySet()), ImmutableLongArray.copyOf(counts.values()));
    }

    private static String isbn(Random random) {
        String body = text("978%09d", random.nextInt(1_000_000_000));
        int sum = IntStream.range(0, body.length())
                .map(at -> (body.charAt(at) - '0') * (1 + 2 * (at % 2)))
                .sum();
        return body + (10 - sum % 10) % 10;
    }

    @FormatMethod
    private static String text(String format, Object... parts) {
        return String.format(Locale.ROOT, format, parts);
    }

    @Override
    public void forEach(ObjLongConsumer<String> action) {
        for (int at = 0; at < values.size(); at++) {
            action.accept(values.get(at), rows.get(at));
        }
    }
}
