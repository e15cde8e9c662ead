package dev.weft.web.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests.ExecuteRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A request cannot make the server run a class's initializer. */
class NamedClassTest {
    private static final Set<String> INITIALIZED = ConcurrentHashMap.newKeySet();

    static final class InJson {
        static {
            INITIALIZED.add("JSON");
        }

        private InJson() {}
    }

    static final class InProtobuf {
        static {
            INITIALIZED.add("protobuf");
        }

        private InProtobuf() {}
    }

    @Test
    void aSignatureThatNamesAClassIsRefused(@TempDir Path folder) throws IOException, InterruptedException {
        try (Weft weft = Weft.open(folder);
                WebServer server = WebServer.start(weft, 0, Optional.of("full"))) {
            List<String> answers =
                    List.of(post(server, json('"' + InJson.class.getName() + '"')), post(server, protobuf()));

            assertThat(INITIALIZED).isEmpty();
            assertThat(answers).allSatisfy(answer -> assertThat(answer).contains("08P01"));
            assertThat(post(server, "null".getBytes(UTF_8))).contains("08P01");
            assertThat(post(server, json("null")))
                    .as("without the name, it only lacks a connection")
                    .contains("08003");
        }
    }

    private static byte[] json(String clazz) {
        return """
                {"request": "execute", "statementHandle": {"connectionId": "c", "id": 1,
                  "signature": {"cursorFactory": {"style": "LIST", "clazz": %s}}}}
                """.formatted(clazz).getBytes(UTF_8);
    }

    private static byte[] protobuf() {
        ExecuteRequest.Builder request = ExecuteRequest.newBuilder();
        request.getStatementHandleBuilder()
                .getSignatureBuilder()
                .getCursorFactoryBuilder()
                .setClassName(InProtobuf.class.getName());
        return Common.WireMessage.newBuilder()
                .setName(ExecuteRequest.class.getName())
                .setWrappedMessage(request.build().toByteString())
                .build()
                .toByteArray();
    }

    private static String post(WebServer server, byte[] body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(server.link().resolve("/jdbc"))
                .header("Authorization", "Bearer full")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
