package dev.weft.web.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mediator.Weft;
import dev.weft.web.ServerOptions;
import dev.weft.web.WebServer;
import dev.weft.web.call.Limits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;

/** A server on an empty workspace, asked in raw HTTP so that any header can be sent. */
final class Served implements AutoCloseable {
    static final String FULL = "Authorization: Bearer full";
    static final String READER = "Authorization: Bearer read";

    final Weft weft;
    final WebServer server;

    Served(Path folder, Address address, Limits limits) {
        weft = Weft.open(folder);
        server = WebServer.start(weft, new ServerOptions(address, new AccessTokens("full", "read"), limits, List.of()));
    }

    static String json(String sql) {
        return "{\"sql\": \"" + sql + "\"}";
    }

    String host() {
        return Address.LOOPBACK + ":" + server.link().getPort();
    }

    /** Sends a request, and leaves the answer unread. */
    Socket open(String line, String body, String... headers) throws IOException {
        String head = String.join("\r\n", headers) + (headers.length == 0 ? "" : "\r\n");
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.link().getPort());
        socket.getOutputStream()
                .write((line + " HTTP/1.1\r\nConnection: close\r\n" + head
                                + (head.contains("Host:") ? "" : "Host: " + host() + "\r\n")
                                + (head.contains("chunked") ? "" : "Content-Length: " + body.length() + "\r\n")
                                + "\r\n" + body)
                        .getBytes(UTF_8));
        return socket;
    }

    String send(String line, String body, String... headers) throws IOException {
        try (Socket socket = open(line, body, headers)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    String get(String path, String... headers) throws IOException {
        return send("GET " + path, "", headers);
    }

    String sql(String statement, String... headers) throws IOException {
        return send("POST /api/sql", json(statement), headers);
    }

    @Override
    public void close() {
        server.close();
        weft.close();
    }
}
