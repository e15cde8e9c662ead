package dev.weft.benchmarks;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Locale;

/** Fuses a table in which a tenth of the rows have duplicates, at two sizes, and checks the fused rows. */
public final class FusionBenchmark {
    private static final int RUNS = 3;

    /** Hashes stand in for chance. */
    private static final String CLEAN = """
            SELECT i AS id, 'm' || md5(CAST(i AS VARCHAR)) AS email, 'N' || md5(CAST(-i AS VARCHAR))[:10] AS name,
              'city ' || hash(i, 1) % 200 AS city, 'street ' || hash(i, 2) % 9000 AS street,
              CAST(hash(i, 3) % 80 AS BIGINT) AS age, CAST(hash(i, 4) % 1000 AS BIGINT) AS spent
            FROM range($rows * 14 // 15) AS numbers(i)""";

    /** One entity in 28 has two more rows, each wrong in its own way. */
    private static final String DIRTY = """
            FROM clean
            UNION ALL SELECT id + $rows, email, name[:2] || '.', city, NULL, age - 1, 0 FROM clean WHERE id % 28 = 0
            UNION ALL SELECT id + 2 * $rows, email, 'Other', 'elsewhere', 'nowhere', NULL, 0 FROM clean WHERE id % 28 = 0""";

    private static final String FUSION = """
            CREATE OR REPLACE FUSION fused ON lake.people KEY (id) BY (email)
              RESOLVE name USING VOTE(voter LIKE '%.' AND candidate LIKE rtrim(voter, '.') || '%'), LONGEST
              RESOLVE street USING CORRESPONDING(city) RESOLVE age USING MAX RESOLVE spent USING SUM""";

    private FusionBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        for (String rows : new String[] {"100000", "1000000"}) {
            try (Scratch scratch = new Scratch();
                    Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = duckDb.createStatement();
                    Weft weft = Weft.open(scratch.folder())) {
                Path lake = Files.createDirectory(scratch.folder().resolve("lake"));
                statement.execute("CREATE TABLE clean AS " + CLEAN.replace("$rows", rows));
                statement.execute(
                        "COPY (" + DIRTY.replace("$rows", rows) + ") TO '" + lake.resolve("people.parquet") + "'");
                weft.add("lake", lake.toString(), new Cancellation()).close();
                weft.sql(FUSION, new Cancellation()).close();
                Path file = scratch.folder().resolve("out.parquet");
                double plain = Timing.warmSeconds(RUNS, () -> write(weft, "lake.people", file));
                double fused = Timing.warmSeconds(RUNS, () -> write(weft, "fused", file));
                SameRows.check(
                        statement,
                        "FROM clean",
                        "SELECT * EXCLUDE (fused_id) FROM '" + file + "'",
                        "The fused rows are not the clean ones.");
                System.out.printf(Locale.ROOT, "| %,d | %.2f | %.2f |%n", Long.parseLong(rows), plain, fused);
            }
        }
    }

    private static void write(Weft weft, String table, Path file) {
        try (Result result = weft.sql("SELECT * FROM " + table, new Cancellation())) {
            weft.export(result, file, FileFormat.PARQUET, new Cancellation());
        }
    }
}
