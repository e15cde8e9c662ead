package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each store gives the same rows its own types, and MongoDB adds an id. */
class CopiesAcrossStoresTest {
    private final Cancellation never = new Cancellation();

    @Test
    void aStoreHidesNoCopy(@TempDir Path folder) throws SQLException, IOException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                MongoDbDatabase mongo = new MongoDbDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                    CREATE TABLE sales AS
                    SELECT n, 'item ' || n AS item, (n / 4.0)::numeric(8, 3) AS price, DATE '2024-01-01' + n AS day,
                        n % 2 = 0 AS paid, nullif(n % 3, 0) AS shelf
                    FROM generate_series(1, 40) n;
                    CREATE TABLE odd AS SELECT n, jsonb_build_object('a', n) AS j, ARRAY[n, 1] AS a,
                        decode(md5(n::text), 'hex') AS b, n * INTERVAL '1 day' AS i, md5(n::text)::uuid AS u
                    FROM generate_series(1, 9) n;
                    CREATE TABLE odd_too AS SELECT u, i, b, a, j, n FROM odd""");
            mongo.database()
                    .getCollection("sales")
                    .insertMany(IntStream.rangeClosed(1, 40)
                            .mapToObj(n -> new Document("n", n)
                                    .append("item", "item " + n)
                                    .append("price", n / 4.0)
                                    .append("day", LocalDate.of(2024, 1, 1).plusDays(n))
                                    .append("paid", n % 2 == 0)
                                    .append("shelf", n % 3 == 0 ? null : n % 3))
                            .toList());
            Path files = Files.createDirectory(folder.resolve("files"));
            weft.add("pg", postgres.location(), never).close();
            String export =
                    "SELECT item AS what, paid::int AS paid, day, shelf, price::float8 AS cost, n FROM pg.sales ORDER BY 1";
            weft.export(weft.sql(export, never), files.resolve("export.csv"), FileFormat.CSV, never);
            weft.add("mongo", mongo.location(), never).close();
            weft.add("files", files.toString(), never).close();
            weft.profile(List.of(), false, Progress.NONE, never).close();

            assertThat(weft.redundant(Optional.empty(), DiscoveryFilter.NONE, 10, never)
                            .toList())
                    .extracting(group -> group.get(0) + " " + group.get(1) + " " + group.get(4))
                    .containsExactly(
                            "copy files.export [pg.sales]",
                            "copy pg.odd [pg.odd_too]",
                            "subset mongo.sales [files.export]");
        }
    }
}
