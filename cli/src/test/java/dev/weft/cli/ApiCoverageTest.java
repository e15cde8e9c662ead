package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Each command has the endpoint of its words, and each of its options the parameter of its name. */
class ApiCoverageTest {
    private static final Set<String> LOCAL = Set.of("serve", "demo", "completion", "restore", "review", "match label");

    /** Options that name a file, say how to print, or grant what no caller of a server may. */
    private static final Set<String> LOCAL_OPTIONS = Set.of("--output", "--file", "--format", "--writable", "--driver");

    private static final Map<String, String> ENDPOINTS_OF_THEIR_OWN = Map.of(
            "history --export", "/api/history/export",
            "suggest --script", "/api/suggest/script",
            "write-back --to", "/api/write-back/download");

    @Test
    void everyCommandAndOptionIsInTheApi(@TempDir Path folder) throws Exception {
        JsonNode paths = document(folder).get("paths");
        List<CommandSpec> commands = CommandLines.commands().skip(1).toList();
        List<String> missing = new ArrayList<>();

        for (CommandSpec command : commands) {
            String words = command.qualifiedName().substring("weft ".length());
            JsonNode path = paths.path("/api/" + words.replace(' ', '/'));
            if (command.userObject() instanceof Runnable && !LOCAL.contains(words)) {
                if (path.isMissingNode()) {
                    missing.add(words);
                }
                command.options().stream()
                        .filter(option -> !option.inherited() && !LOCAL_OPTIONS.contains(option.longestName()))
                        .map(OptionSpec::longestName)
                        .filter(option -> !takes(path, option.substring(2).replace('-', '_')))
                        .map(option -> words + " " + option)
                        .filter(option -> !paths.has(ENDPOINTS_OF_THEIR_OWN.getOrDefault(option, "")))
                        .forEach(missing::add);
            }
        }

        assertThat(commands)
                .filteredOn(command -> command.userObject() instanceof Runnable)
                .hasSizeGreaterThan(40);
        assertThat(missing).isEmpty();
    }

    private static boolean takes(JsonNode path, String name) {
        return path.findValues("parameters").stream()
                        .anyMatch(inUrl -> inUrl.findValuesAsText("name").contains(name))
                || path.at("/post/requestBody/content/application~1json/schema/properties")
                        .has(name);
    }

    private static JsonNode document(Path folder) throws Exception {
        try (Weft weft = Weft.open(folder);
                WebServer server = WebServer.start(weft, 0, Optional.of("token"))) {
            HttpRequest request = HttpRequest.newBuilder(server.link().resolve("/api/openapi.json"))
                    .header("Authorization", "Bearer token")
                    .build();
            return new ObjectMapper()
                    .readTree(HttpClient.newHttpClient()
                            .send(request, HttpResponse.BodyHandlers.ofString())
                            .body());
        }
    }
}
