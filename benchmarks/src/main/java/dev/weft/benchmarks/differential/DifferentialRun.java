package dev.weft.benchmarks.differential;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.differential.Referee.Agreed;
import dev.weft.benchmarks.differential.Referee.Differed;
import dev.weft.benchmarks.differential.Referee.Rejected;
import dev.weft.benchmarks.differential.Referee.Verdict;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A run of generated queries, and its tally. As a program it takes a {@link Mode}, a seed, a number of queries and, to
 * repeat a part of a run, the number of the first. {@code WEFT_TEST_POSTGRESQL} and its like name the servers.
 * Under an even seed the tables have corrections.
 */
public final class DifferentialRun {
    private static final int CLIENTS = 3;
    private static final int REPORT_EVERY = 500;
    private static final int LONG_KEYS_EVERY = 100;
    private static final int EXPLAINED_AT_FIRST = 150;
    private static final int THEN_EXPLAINED_EVERY = 10;

    private final List<String> differences = new ArrayList<>();
    private final Multiset<String> rejections = TreeMultiset.create();
    private final Multiset<Rewrite> rewrites = EnumMultiset.create(Rewrite.class);
    private final Stopwatch watch = Stopwatch.createStarted();
    private final Multiset<Placement> placements = ConcurrentHashMultiset.create();
    private final Mode mode;
    private final Consumer<String> log;
    private int judged;
    private int agreed;
    private int withRows;
    private int explained;

    private DifferentialRun(Mode mode, Consumer<String> log) {
        this.mode = mode;
        this.log = log;
    }

    public static void main(String[] args) throws IOException, SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Europe/Berlin")));
        Mode mode = Mode.valueOf(args[0].toUpperCase(Locale.ROOT));
        long seed = Long.parseLong(args[1]);

        DifferentialRun run;
        try (Scratch scratch = new Scratch();
                Stores stores = new Stores(DifferentialRun::server, scratch.folder())) {
            stores.load(seed);
            if (seed % 2 == 0) {
                Mending.correct(stores, seed);
            }
            run = run(
                    stores,
                    mode,
                    seed,
                    args.length > 3 ? Integer.parseInt(args[3]) : 0,
                    Integer.parseInt(args[2]),
                    System.out::println);
        }
        System.out.println(run);
        System.exit(
                run.differences.isEmpty()
                                && (mode == Mode.ENGINE || run.neverFired().isEmpty())
                        ? 0
                        : 1);
    }

    private static URI server(String variable) {
        return URI.create(Objects.requireNonNull(System.getenv(variable), variable + " is not set"));
    }

    /** Each query depends only on the seed and its number. Differences and progress go to the log as they come. */
    public static DifferentialRun run(Stores stores, Mode mode, long seed, int first, int count, Consumer<String> log) {
        DifferentialRun run = new DifferentialRun(mode, log);
        List<Table> tables = stores.tables().stream().filter(mode::reads).toList();
        AtomicInteger next = new AtomicInteger(first);
        Runnable client = () -> {
            try (Referee referee = new Referee(stores, mode)) {
                for (int number = next.getAndIncrement(); number < first + count; number = next.getAndIncrement()) {
                    Dice dice = new Dice((seed << Integer.SIZE) + number);
                    run.judge(
                            referee,
                            number,
                            number % LONG_KEYS_EVERY == 0 && mode != Mode.ENGINE
                                    ? QueryWriter.onLongKeys(dice, tables)
                                    : QueryWriter.generate(dice, tables));
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(client, work -> new Thread(work).start()))
                .limit(CLIENTS)
                .toList()
                .forEach(CompletableFuture::join);
        return run;
    }

    private void judge(Referee referee, int number, QueryWriter.Statement query) {
        String sql = query.draft().sql();
        Verdict verdict = referee.judge(sql, query.ordered());
        if (verdict instanceof Differed differed) {
            differed("Query " + number + ": " + shrunk(referee, query, differed));
        } else if (verdict instanceof Agreed
                && mode != Mode.ENGINE
                && (number < EXPLAINED_AT_FIRST || number % THEN_EXPLAINED_EVERY == 0)) {
            explained(sql, referee.analyze(sql));
        }
        if (verdict instanceof Agreed && mode != Mode.QUICK) {
            placements.add(referee.placement(sql));
        }
        count(verdict);
    }

    private synchronized void differed(String report) {
        differences.add(report);
        log.accept(report);
    }

    private synchronized void explained(String sql, String plan) {
        explained++;
        Stream.of(Rewrite.values()).filter(each -> each.shows(sql, plan)).forEach(rewrites::add);
    }

    private synchronized void count(Verdict verdict) {
        if (verdict instanceof Rejected rejected) {
            rejections.add(rejected.why().replaceAll("\"[^\"]*\"", "_"));
        } else if (verdict instanceof Agreed answer) {
            agreed++;
            withRows += answer.rows() > 0 ? 1 : 0;
        }
        if (++judged % REPORT_EVERY == 0) {
            log.accept("After " + watch + ": " + this);
        }
    }

    private static String shrunk(Referee referee, QueryWriter.Statement query, Differed whole) {
        Differed[] last = {whole};
        String sql = whole.how().startsWith("no answer")
                ? query.draft().sql()
                : query.draft().shrink(smaller -> {
                    if (referee.judge(smaller, query.ordered()) instanceof Differed again && again.isLike(whole)) {
                        last[0] = again;
                        return true;
                    }
                    return false;
                });
        return sql + "\n    " + (last[0].pushdown() ? "with" : "without") + " pushdown: " + last[0].how();
    }

    /** Each as a shrunk query, and what went wrong. */
    public List<String> differences() {
        return differences;
    }

    public int rejected() {
        return rejections.size();
    }

    /** The queries that agreed on an answer of at least one row. */
    public int withRows() {
        return withRows;
    }

    /** The queries that agreed, and of which Trino answered so much. */
    public int onTrino(Placement placement) {
        return placements.count(placement);
    }

    public List<Rewrite> neverFired() {
        return Stream.of(Rewrite.values())
                .filter(each -> !rewrites.contains(each))
                .toList();
    }

    @Override
    public String toString() {
        return agreed + " agreed (" + withRows + " with rows), " + differences.size() + " differed, " + rejected()
                + " rejected by the reference " + rejections + "\nOn Trino: " + placements
                + (mode == Mode.ENGINE
                        ? ""
                        : "\nIn " + explained + " explained: " + rewrites + "\nNever fired: " + neverFired());
    }
}
