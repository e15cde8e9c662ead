package dev.weft.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import dev.weft.web.ServerOptions;
import dev.weft.web.WebServer;
import dev.weft.web.call.Limits;
import dev.weft.web.guard.AccessTokens;
import dev.weft.web.guard.Address;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A server on a small workspace: the source s, with people, a copy of them, and their orders. */
record Served(Weft weft, WebServer server, DescribedApi api) implements AutoCloseable {
    private static final List<String> FIRST = List.of("Ann", "Boris", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana");
    private static final List<String> LAST = List.of("Ito", "Jones", "Kaya", "Lund", "Moreau", "Novak", "Okafor");

    static Served in(Path folder) throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        for (String table : List.of("people", "clients")) {
            Files.writeString(data.resolve(table + ".csv"), lines("id,name,city,zip", 56, Served::person));
        }
        Files.writeString(
                data.resolve("orders.csv"),
                lines("order_id,people_id,amount", 90, n -> n + "," + (1 + n % 56) + "," + n % 9));
        Weft weft = Weft.open(Files.createDirectory(folder.resolve("workspace")));
        weft.add("s", data.toString(), new Cancellation());
        WebServer server = WebServer.start(
                weft,
                new ServerOptions(
                        Address.loopback(0), new AccessTokens("full", "reading"), Limits.USUAL, List.of(folder)));
        return new Served(weft, server, new DescribedApi(server.link()));
    }

    private static String person(int id) {
        String place = id == 7 ? "Lisbno,1000" : id % 2 == 0 ? "Porto,4000" : "Lisbon,1000";
        return id + "," + FIRST.get(id % 8) + " " + LAST.get(id % 7) + "," + place;
    }

    static String lines(String header, int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    /** Closing waits for the requests that are still tidying up, after which none may have left a file. */
    @Override
    public void close() throws IOException {
        server.close();
        weft.close();
        List<Path> left = new ArrayList<>();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(
                Path.of(System.getProperty("java.io.tmpdir")),
                "weft-api-" + ProcessHandle.current().pid() + "-*")) {
            folders.forEach(left::add);
        }
        assertThat(left).isEmpty();
    }
}
