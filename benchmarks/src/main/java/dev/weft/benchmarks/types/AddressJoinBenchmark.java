package dev.weft.benchmarks.types;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.CsvFiles;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins a million clicks to incomes through 100,000 IP blocks and their zip codes, by the path that Weft finds. */
public final class AddressJoinBenchmark {
    private static final int CLICKS = 1_000_000;
    private static final int BLOCKS = 100_000;
    private static final int ZIPS = 30_000;

    /** Each block fills the first half of a run of this many addresses. */
    private static final int STRIDE = 1024;

    private static final int FIRST_ADDRESS = 23 << 24;

    private record Totals(long rows, long income) {}

    private AddressJoinBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        for (boolean cidr : List.of(true, false)) {
            try (Scratch scratch = new Scratch();
                    Weft weft = Weft.open(scratch.folder().resolve("workspace"))) {
                Path files = Files.createDirectory(scratch.folder().resolve("files"));
                Totals expected = write(files, cidr);
                weft.add("f", files.toString(), new Cancellation());
                double profile =
                        Timing.seconds(() -> weft.profile(List.of(), false, Progress.NONE, new Cancellation()));
                Result paths = weft.paths(List.of("f.clicks.client", "f.census.income"), 1, new Cancellation());
                List<String> names = paths.fields().stream().map(Field::name).toList();
                List<@Nullable Object> path = paths.toList().get(0);
                String sql = String.valueOf(path.get(names.indexOf("sql")));
                double query = Timing.warmSeconds(1, () -> check(weft, sql, expected));
                System.out.printf(
                        Locale.ROOT,
                        "%s%nprofile %.1f s, query %.1f s, %,d rows, estimated %s%n",
                        sql,
                        profile,
                        query,
                        expected.rows(),
                        path.get(names.indexOf("rows")));
            }
        }
    }

    private static void check(Weft weft, String sql, Totals expected) {
        long rows = 0;
        long income = 0;
        try (Result result = weft.sql(sql, new Cancellation())) {
            for (; result.next(); rows++) {
                income += ((Number) Objects.requireNonNull(result.get(1))).longValue();
            }
        }
        if (!expected.equals(new Totals(rows, income))) {
            throw new IllegalStateException("Got " + new Totals(rows, income) + " and not " + expected);
        }
    }

    /** One click in a hundred is garbage, and one in ten of the others lies between two blocks. */
    private static Totals write(Path folder, boolean cidr) throws IOException {
        Random random = new Random(1);
        List<String> clicks = new ArrayList<>(List.of("client,page"));
        long rows = 0;
        long income = 0;
        for (int click = 0; click < CLICKS; click++) {
            int block = random.nextInt(BLOCKS);
            int offset = random.nextInt(STRIDE / 2) + (random.nextInt(10) == 0 ? STRIDE / 2 : 0);
            boolean garbage = random.nextInt(100) == 0;
            clicks.add((garbage ? "GET /" + click : address(block, offset)) + ",/page" + random.nextInt(500));
            if (!garbage && offset < STRIDE / 2) {
                rows++;
                income += income(block);
            }
        }
        Files.write(folder.resolve("clicks.csv"), clicks);
        write(
                folder.resolve("blocks.csv"),
                cidr ? "network,zip" : "low,high,zip",
                BLOCKS,
                block -> address(block, 0) + (cidr ? "/23" : "," + address(block, STRIDE / 2 - 1)) + "," + zip(block)
                        + (block % 7 == 0 ? "-1234" : ""));
        write(
                folder.resolve("census.csv"),
                "zip,income",
                ZIPS,
                at -> String.format(Locale.ROOT, "%05d,%d", zip(at), income(at)));
        return new Totals(rows, income);
    }

    private static void write(Path file, String header, int rows, IntFunction<String> row) throws IOException {
        CsvFiles.write(file, header, IntStream.range(0, rows).mapToObj(row));
    }

    private static String address(int block, int offset) {
        int address = FIRST_ADDRESS + block * STRIDE + offset;
        return (address >> 24) + "." + ((address >> 16) & 255) + "." + ((address >> 8) & 255) + "." + (address & 255);
    }

    private static int zip(int block) {
        return 501 + 3 * (block % ZIPS);
    }

    private static int income(int block) {
        return 30_000 + zip(block) * 7 % 60_000;
    }
}
