package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Distribution;
import dev.weft.linkage.profile.Profiler;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.Share;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.profile.TypeFinder;
import dev.weft.linkage.profile.ValueCount;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Lake;
import dev.weft.mediator.RawSession;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds profiles against a plain computation, on every route by which a table can be counted. */
class ProfilerTest {
    private static final Profiler.Limits IN_MEMORY = new Profiler.Limits(1_000_000, Integer.MAX_VALUE);
    private static final Profiler.Limits ON_ENGINE = new Profiler.Limits(0, Integer.MAX_VALUE);
    private static final Profiler.Limits VAST_TEXT = new Profiler.Limits(0, 0);
    private static final List<String> WORDS =
            List.of("kayak", "Paddle", "TENT", "the", "rope", "AB-12", "x", "lamp", "Stove", "map", "oar", "net");
    private static final List<String> FOREIGN_WORDS = List.of("Évry", "İZMİR", "𝒳ray", "ｚoo");
    private static final Comparator<String> CODE_POINTS =
            Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare);

    @TempDir
    Path root;

    /** The cells of each column. An empty one is NULL. */
    private final Map<String, List<String>> cells = new LinkedHashMap<>();

    private void column(String name, int rows, IntFunction<Object> cell) {
        cells.put(
                name,
                IntStream.range(0, rows).mapToObj(cell).map(String::valueOf).toList());
    }

    private void write(String table, int rows) {
        try (Lake lake = new Lake(root.resolve(table))) {
            lake.write(
                    "lake." + table,
                    String.join(",", cells.keySet()),
                    rows,
                    row -> cells.values().stream().map(it -> it.get(row - 1)).collect(Collectors.joining(",")));
            lake.add("lake");
        }
    }

    private void randomTable(String table, int rows, Random random) {
        column("batch", rows, row -> row / 7);
        column("line", rows, row -> row % 7);
        column(
                "amount",
                rows,
                row -> row > 0 && random.nextInt(9) == 0
                        ? ""
                        : BigDecimal.valueOf(Math.round(random.nextGaussian() * 90_000) * 10 + 1, 2));
        column("day", rows, row -> LocalDate.of(1965, 1, 1).plusDays(random.nextInt(1 + random.nextInt(4000))));
        column("mail", rows, row -> (random.nextBoolean() ? "Box" : "box") + random.nextInt(rows) + "@example.org");
        column(
                "remark",
                rows,
                row -> row > 0 && random.nextInt(20) == 0
                        ? ""
                        : Stream.generate(() -> random.nextInt(40) == 0 ? FOREIGN_WORDS : WORDS)
                                .limit(1 + random.nextInt(9))
                                .map(words -> words.get(random.nextInt(words.size())))
                                .collect(Collectors.joining(random.nextInt(9) == 0 ? "  " : " ")));
        write(table, rows);
    }

    private <T> T onSession(String table, BiFunction<Session, TypeLibrary, T> work) {
        Workspace workspace = new Workspace(root.resolve(table));
        try (RawSession raw = new RawSession(workspace)) {
            return work.apply(raw.session, workspace.config().types());
        }
    }

    private TableProfile profile(String table, Profiler.Limits limits, Map<String, Set<String>> sunk) {
        return onSession(
                table,
                (session, types) -> new Profiler(session, types, limits)
                        .profile(
                                TableName.of("lake", table),
                                (column, value) -> assertThat(sunk.computeIfAbsent(column, unused -> new HashSet<>())
                                                .add(value))
                                        .isTrue()));
    }

    @Test
    void aBorderlineTypeDependsOnTheValuesAloneWithOrWithoutAProfile() {
        int rows = 12_000;
        // Unless its name says so, a column holds phone numbers if three in ten look like nothing else.
        IntFunction<Object> number = at -> (at % 10 < 3 ? "212-555-" : "212 555 ") + (1000 + at / 10);
        List<String> orders = List.of("c1", "c7", "c11", "c13");
        orders.forEach(name ->
                column(name, rows, row -> number.apply(row * Integer.parseInt(name.substring(1)) % rows)));
        column("enough", rows, row -> row < rows / 20 ? "none" + row : row + "@example.org");
        column("lacking", rows, row -> row <= rows / 20 ? "none" + row : row + "@example.org");
        write("t", rows);

        TableName table = TableName.of("lake", "t");
        Map<String, SemanticType> found = onSession(
                "t",
                (session, types) -> new TypeFinder(session, types)
                        .find(session.scan(table), session.schema(table).columns()));
        assertThat(orders.stream().map(found::containsKey).distinct()).hasSize(1);
        assertThat(found).containsKey("enough").doesNotContainKey("lacking");
        assertThat(profile("t", IN_MEMORY, new HashMap<>()).columns())
                .filteredOn(column -> column.typing() != null)
                .extracting(ColumnProfile::name)
                .containsExactlyInAnyOrderElementsOf(found.keySet());
    }

    private List<String> values(String column) {
        return cells.getOrDefault(column, List.of()).stream()
                .filter(cell -> !cell.isEmpty())
                .toList();
    }

    private static Set<String> pieces(Set<String> values) {
        return values.stream()
                .flatMap(Splitter.on(' ').omitEmptyStrings()::splitToStream)
                .collect(Collectors.toSet());
    }

    @Test
    void everyRouteGivesWhatAPlainComputationDoes() {
        Random random = new Random(5);
        for (int rows : List.of(2, 40, 900, 24_000)) {
            randomTable("t" + rows, rows, random);
            Map<String, Set<String>> sunk = new HashMap<>();
            TableProfile profile = profile("t" + rows, IN_MEMORY, sunk);

            assertThat(profile.rows()).isEqualTo(rows);
            for (ColumnProfile column : profile.columns()) {
                assertThat(sunk.get(column.name())).isEqualTo(Set.copyOf(values(column.name())));
                checkCounts(column, rows);
                checkDistribution(column);
            }
            assertThat(profile.column("mail").orElseThrow().semanticType()).containsIgnoringCase("mail");
            assertThat(profile.keys().contains(List.of("batch", "line"))).isEqualTo(rows > 2);
            for (List<String> key : profile.keys()) {
                assertThat(IntStream.range(0, rows)
                                .mapToObj(row -> key.stream()
                                        .map(name -> cells.getOrDefault(name, List.of())
                                                .get(row))
                                        .toList())
                                .distinct()
                                .count())
                        .isEqualTo(rows);
            }

            Map<String, Set<String>> streamed = new HashMap<>();
            assertThat(profile("t" + rows, ON_ENGINE, streamed)).isEqualTo(profile);
            assertThat(streamed).isEqualTo(sunk);
            if (rows > 10_000) {
                Map<String, Set<String>> cut = new HashMap<>();
                assertThat(profile("t" + rows, VAST_TEXT, cut)).isEqualTo(profile);
                sunk.replaceAll((column, values) -> pieces(values));
                assertThat(cut).isEqualTo(sunk);
            }
        }
    }

    private void checkCounts(ColumnProfile column, int rows) {
        List<String> values = values(column.name());
        Map<String, Long> counts = values.stream().collect(Collectors.groupingBy(it -> it, Collectors.counting()));
        Comparator<String> order = column.type().isNumber() ? Comparator.comparing(BigDecimal::new) : CODE_POINTS;
        assertThat(List.of(column.values(), column.nulls(), column.distinct()))
                .containsExactly((long) values.size(), (long) rows - values.size(), (long) counts.size());
        assertThat(column.min()).isEqualTo(values.stream().min(order).orElseThrow());
        assertThat(column.max()).isEqualTo(values.stream().max(order).orElseThrow());
        assertThat(column.frequent())
                .isEqualTo(counts.entrySet().stream()
                        .map(it -> new ValueCount(it.getKey(), it.getValue()))
                        .sorted(Comparator.comparingLong(ValueCount::rows)
                                .reversed()
                                .thenComparing(ValueCount::value, CODE_POINTS))
                        .limit(10)
                        .toList());

        TreeMap<Long, Long> byHash = new TreeMap<>();
        counts.forEach((value, count) -> byHash.merge(SetSketch.hash(value), count, Long::sum));
        SetSketch sketch = column.sketch();
        assertThat(sketch.isComplete()).isEqualTo(byHash.size() <= 512);
        assertThat(IntStream.range(0, sketch.size()).mapToObj(at -> Map.entry(sketch.hashAt(at), sketch.rowsAt(at))))
                .containsExactlyElementsOf(byHash.entrySet().stream().limit(512).toList());
    }

    private void checkDistribution(ColumnProfile column) {
        List<String> values = values(column.name());
        Distribution spread = column.distribution();
        assertThat(spread.sampled()).isEqualTo(column.distinct() > 10_000);
        double slack = spread.sampled() ? 0.02 : 1e-9;
        assertThat(spread.lengths().mean())
                .isCloseTo(
                        values.stream()
                                .mapToInt(it -> it.codePointCount(0, it.length()))
                                .average()
                                .orElseThrow(),
                        within(40 * slack));
        if (!column.type().isTemporal()) {
            checkShares(
                    spread.patterns(),
                    5,
                    values.size(),
                    slack,
                    values.stream()
                            .map(it -> it.replaceAll("\\p{Lu}+", "A")
                                    .replaceAll("\\p{Ll}+", "a")
                                    .replaceAll("\\d", "9")
                                    .replaceFirst("^(.{40}).+", "$1…")));
        }
        if (!column.type().isNumber() && !column.type().isTemporal()) {
            Map<String, Long> holders = values.stream()
                    .flatMap(it -> Splitter.onPattern("\\PL+")
                            .splitToStream(it)
                            .filter(word -> word.length() > 2)
                            .map(word -> word.toLowerCase(Locale.ROOT))
                            .distinct())
                    .collect(Collectors.groupingBy(it -> it, Collectors.counting()));
            holders.entrySet().removeIf(it -> it.getKey().equals("the") || it.getValue() < 2);
            checkShares(
                    spread.words(),
                    10,
                    values.size(),
                    slack,
                    holders.entrySet().stream()
                            .flatMap(it -> Stream.generate(it::getKey).limit(it.getValue())));
            assertThat(spread.quantiles()).isEmpty();
            return;
        }
        ToDoubleFunction<String> position = column.type().isNumber()
                ? Double::parseDouble
                : it -> 86_400.0 * (double) LocalDate.parse(it).toEpochDay();
        double[] line = values.stream().mapToDouble(position).sorted().toArray();
        int last = line.length - 1;
        for (int step = 0; step <= 20; step++) {
            int rank = Math.max(0, (step * line.length + 19) / 20 - 1);
            int leeway = step % 20 == 0 ? 0 : (int) (slack * line.length);
            assertThat(spread.quantiles().get(step))
                    .isBetween(line[Math.max(0, rank - leeway)], line[Math.min(last, rank + leeway)]);
        }
        assertThat(spread.histogram()).hasSize(line[0] == line[last] ? 0 : 20);
        for (int bucket = 0; bucket < spread.histogram().size(); bucket++) {
            int wanted = bucket;
            long inside = Arrays.stream(line)
                    .filter(it -> Math.min(19, (int) ((it - line[0]) * 20 / (line[last] - line[0]))) == wanted)
                    .count();
            assertThat(spread.histogram().get(bucket)).isCloseTo((double) inside / line.length, within(slack));
        }
    }

    private static void checkShares(List<Share> shares, int most, int rows, double slack, Stream<String> all) {
        Map<String, Long> counts = all.collect(Collectors.groupingBy(it -> it, Collectors.counting()));
        List<Long> largest = counts.values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(most)
                .toList();
        assertThat(shares).hasSameSizeAs(largest);
        for (int at = 0; at < shares.size(); at++) {
            assertThat(shares.get(at).share())
                    .isCloseTo((double) counts.getOrDefault(shares.get(at).text(), -1L) / rows, within(slack))
                    .isCloseTo((double) largest.get(at) / rows, within(slack));
        }
    }

    @Test
    void theRoutesAgreeOnEveryTypeAndOnNoRows() throws IOException {
        String awkward = """
                SELECT n::real / 3 AS third, f::double precision AS wide, n > 1 AS flag, NULL::text AS nothing,
                  t::timestamptz AS moment, t::timestamp::time AS clock, ARRAY[n, 1] AS pair, ('x' || n % 2)::bytea AS raw,
                  9007199254740990 + n AS big, repeat('long ', 100 * n) AS essay
                FROM (VALUES (1, '-0', '1960-01-02 03:04:05.5'), (2, '0', '2020-02-29 23:59:59'), (3, 'NaN', NULL),
                  (4, '-1.5e308', NULL), (5, '1.5e308', NULL), (6, 'Infinity', NULL)) AS v(n, f, t)""";
        for (String table : List.of("kinds", "none")) {
            try (Lake lake = new Lake(root.resolve(table))) {
                Files.createDirectories(lake.file("lake.x").getParent());
                lake.add("lake");
                lake.weft.export(
                        lake.weft.sql(awkward + (table.equals("none") ? " WHERE n < 0" : ""), new Cancellation()),
                        lake.file("lake.x").resolveSibling(table + ".parquet"),
                        FileFormat.PARQUET,
                        new Cancellation());
                lake.profile();
                for (List<Object> column :
                        lake.weft.describe("lake." + table, new Cancellation()).toList()) {
                    assertThat(lake.weft
                                    .describe("lake." + table + "." + column.get(0), new Cancellation())
                                    .toList())
                            .isNotEmpty();
                }
            }
            assertThat(profile(table, ON_ENGINE, new HashMap<>()))
                    .isEqualTo(profile(table, IN_MEMORY, new HashMap<>()));
        }
        assertThat(profile("kinds", IN_MEMORY, new HashMap<>()).columnsNamed(List.of("wide", "moment", "clock", "big")))
                .map(column -> column.distinct() + " from " + column.min() + " to " + column.max())
                .containsExactly(
                        "5 from -1.5e+308 to 1.5e+308",
                        "2 from 1960-01-02 03:04:05.5+00 to 2020-02-29 23:59:59+00",
                        "2 from 03:04:05.5 to 23:59:59",
                        "6 from 9007199254740991 to 9007199254740996");
    }

    @Test
    void aClashInTheLastRowRulesOutEveryKeyThatDoesNotSettleIt() {
        int rows = 21_000;
        IntUnaryOperator twin = row -> row == rows - 1 ? 0 : row;
        column("batch", rows, row -> twin.applyAsInt(row) / 200);
        column("line", rows, row -> twin.applyAsInt(row) % 200);
        column("shift", rows, row -> twin.applyAsInt(row) % 2);
        column("late", rows, row -> row / 20_000);
        write("twins", rows);
        for (Profiler.Limits route : List.of(IN_MEMORY, ON_ENGINE)) {
            assertThat(profile("twins", route, new HashMap<>()).keys())
                    .containsExactly(List.of("batch", "line", "late"));
        }
    }

    @Test
    void aVastColumnOfSpellingsOfOneValueHasAWholeSketch() {
        String name = "abcdefghijklmnop";
        column(
                "shout",
                12_000,
                row -> IntStream.range(0, name.length())
                        .mapToObj(at ->
                                "" + ((row >> at & 1) == 0 ? name.charAt(at) : Character.toUpperCase(name.charAt(at))))
                        .collect(Collectors.joining()));
        write("loud", 12_000);
        TableProfile profile = profile("loud", VAST_TEXT, new HashMap<>());
        assertThat(profile).isEqualTo(profile("loud", IN_MEMORY, new HashMap<>()));
        checkCounts(profile.columns().get(0), 12_000);
        checkDistribution(profile.columns().get(0));
    }
}
