package dev.weft.benchmarks.tpch;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.TrinoServer;
import dev.weft.benchmarks.tpch.TpchDatabases.Layout;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The 22 queries on Weft through its HTTP API, on Trino over the same databases, and on one database that holds
 * everything. Each system has one pass to warm up, and then a timed one. Every answer is
 * compared with the one database's.
 */
public final class TpchBenchmark {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();
    private static final String TOKEN = UUID.randomUUID().toString();
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final Map<Integer, List<List<String>>> answers = new HashMap<>();

    private interface Contender {
        List<List<String>> answer(int query) throws Exception;
    }

    private TpchBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        PostgresServer server = PostgresServer.fromEnvironment();
        TpchDatabases.load(server, 1);
        TpchBenchmark benchmark = new TpchBenchmark();
        try (Connection everything = server.connect(TpchDatabases.EVERYTHING);
                Connection trino = trino(server);
                Scratch scratch = new Scratch();
                Weft weft = TpchDatabases.workspace(scratch.folder(), server, Layout.LINEITEM_AND_ORDERS_APART);
                WebServer web = WebServer.start(weft, 0, Optional.of(TOKEN))) {
            System.err.println("Profiling");
            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
            double[] one = benchmark.time("one database", query -> Answers.of(everything, TpchQueries.text(query)));
            for (Layout layout : Layout.values()) {
                double[] ours = benchmark.time("Weft", query -> post(web.link(), TpchQueries.text(query, layout)));
                double[] theirs = benchmark.time("Trino", query -> Answers.of(trino, TpchQueries.text(query, layout)));
                report(layout, ours, theirs, one);
            }
        }
    }

    private static Connection trino(PostgresServer server) throws SQLException {
        TrinoServer trino = TrinoServer.fromEnvironment();
        for (String database : Layout.LINEITEM_AND_ORDERS_APART.databases()) {
            trino.addCatalog(database, server);
        }
        return trino.connect();
    }

    private static List<List<String>> post(URI server, String sql) throws IOException, InterruptedException {
        HttpResponse<String> response = CLIENT.send(
                HttpRequest.newBuilder(server.resolve("/api/sql"))
                        .header("Authorization", "Bearer " + TOKEN)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(Map.of("sql", sql))))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(response.body());
        }
        return JSON.readTree(response.body())
                .get("rows")
                .valueStream()
                .map(row -> row.valueStream().map(JsonNode::asText).toList())
                .toList();
    }

    /** Seconds for each query. The first system to answer a query sets the answer that the others must give. */
    private double[] time(String name, Contender system) throws Exception {
        double[] seconds = new double[TpchQueries.NUMBERS.size()];
        for (String pass : List.of("warming up", "timed")) {
            System.err.println(name + ", " + pass);
            for (int query : TpchQueries.NUMBERS) {
                long start = System.nanoTime();
                List<List<String>> rows = system.answer(query);
                seconds[query - 1] = (System.nanoTime() - start) / 1e9;
                if (!Answers.agree(answers.computeIfAbsent(query, first -> rows), rows, name.equals("Trino"))) {
                    throw new IllegalStateException(name + " has another answer to query " + query);
                }
            }
        }
        return seconds;
    }

    private static void report(Layout layout, double[] weft, double[] trino, double[] one) {
        System.out.println(layout + "\n| query | Weft, s | Trino, s | one database, s | Weft's speed over Trino's |");
        for (int i = 0; i < weft.length; i++) {
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %.2f | %.2f | %.2f | %.1f |%n",
                    i + 1,
                    weft[i],
                    trino[i],
                    one[i],
                    trino[i] / weft[i]);
        }
        System.out.printf(
                Locale.ROOT,
                "| geometric mean | %.2f | %.2f | %.2f | %.2f |%n%n",
                mean(weft),
                mean(trino),
                mean(one),
                mean(trino) / mean(weft));
    }

    private static double mean(double[] seconds) {
        return Math.exp(Arrays.stream(seconds).map(Math::log).average().orElseThrow());
    }
}
