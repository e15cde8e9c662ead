package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.mediator.FileFormat;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real server is reached through a relay that goes away midway without a word, as a server that is killed does. */
@Timeout(120)
class VanishingStoreTest {
    @TempDir
    Path workspace;

    @Test
    void postgresql() throws Exception {
        try (PostgresDatabase database = new PostgresDatabase()) {
            database.execute("CREATE VIEW endless AS SELECT generate_series(1, 1000000000000) AS n");
            assertFailsByName(database.location(), "SELECT * FROM gone.endless");
        }
    }

    @Test
    void mongodb() throws Exception {
        try (MongoDbDatabase database = new MongoDbDatabase()) {
            Document wide = new Document("s", "x".repeat(5000));
            database.database()
                    .getCollection("t")
                    .insertMany(Stream.generate(() -> new Document(wide))
                            .limit(4000)
                            .toList());
            assertFailsByName(database.location(), "SELECT * FROM gone.t");
        }
    }

    @Test
    void trino() throws Exception {
        try (TrinoTestCatalog catalog = TrinoTestCatalog.memory()) {
            catalog.execute("CREATE VIEW endless AS SELECT random() AS n FROM TABLE(sequence(1, 900000000))");
            assertFailsByName(catalog.location() + "?timeout=3s", "SELECT * FROM gone.endless");
            catalog.killQueries();
        }
    }

    private void assertFailsByName(String location, String sql) throws IOException {
        URI server = URI.create(location);
        try (Relay relay = new Relay(server);
                Analyst analyst = new Analyst(workspace)) {
            analyst.add(
                    "gone",
                    location.replace(
                            server.getHost() + ":" + server.getPort(), "127.0.0.1:" + relay.door.getLocalPort()));
            analyst.rows("EXPLAIN " + sql);
            relay.bytesLeft.set(2_000_000);
            Path file = workspace.resolve("rows.csv");
            Cancellation never = new Cancellation();
            assertThatThrownBy(() -> analyst.weft.export(analyst.weft.sql(sql, never), file, FileFormat.CSV, never))
                    .isInstanceOf(WeftException.class)
                    .hasMessageContaining("source gone");
            assertThat(relay.bytesLeft).hasNegativeValue();
            assertThat(file).doesNotExist();
        }
    }

    private static final class Relay implements AutoCloseable {
        final ServerSocket door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        final AtomicLong bytesLeft = new AtomicLong(Long.MAX_VALUE);
        private final List<Socket> sockets = new CopyOnWriteArrayList<>();

        Relay(URI server) throws IOException {
            inBackground(() -> {
                while (true) {
                    Socket client = door.accept();
                    Socket store = new Socket(server.getHost(), server.getPort());
                    sockets.addAll(List.of(client, store));
                    inBackground(() -> pass(client, store));
                    inBackground(() -> pass(store, client));
                }
            });
        }

        private static void inBackground(Callable<?> work) {
            new Thread(new FutureTask<>(work)).start();
        }

        private boolean pass(Socket from, Socket to) throws IOException {
            try (to) {
                byte[] buffer = new byte[1 << 16];
                for (int count = from.getInputStream().read(buffer);
                        count >= 0;
                        count = from.getInputStream().read(buffer)) {
                    if (bytesLeft.addAndGet(-count) < 0) {
                        close();
                    }
                    to.getOutputStream().write(buffer, 0, count);
                }
                return true;
            }
        }

        @Override
        public void close() throws IOException {
            door.close();
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }
}
