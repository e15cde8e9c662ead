package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void makeWorkspace() throws IOException {
        Files.writeString(folder.resolve("weft.yaml"), "sources: {}\n");
    }

    /** It stops as soon as it has started. */
    private Run serve(String options) {
        Cancellation stopped = new Cancellation();
        stopped.cancel();
        return Run.of(
                "",
                Map.of("WEFT_WORKSPACE", folder.toString(), "WEFT_TOKEN", "full", "WEFT_READ_TOKEN", "read"),
                stopped,
                ("serve --port 0 " + options).strip().split(" ", -1));
    }

    @Test
    void printsTheFullLinkAndThenTheReadOnlyOne() {
        Run run = serve("");
        assertThat(run.out()).matches("(http://127\\.0\\.0\\.1:\\d+/\\?token=)full\\R\\1read\\R");
        assertThat(run.err()).doesNotContain("Warning");
    }

    @Test
    void warnsOfOtherMachinesWithoutTls() {
        Run run = serve("--host 0.0.0.0 --allow-host weft.test");
        assertThat(run.out()).startsWith("http://weft.test:");
        assertThat(run.err()).contains("without TLS");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --max-queries 0     | --max-queries takes a number from 1
            --max-time soon     | A timeout is
            --root nowhere      | --root takes a folder
            --tls-key k.pem     | --tls-cert
            --allow-host *.test | is not a host
            """)
    void refusesAWrongOption(String options, String message) {
        Run run = serve(options);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message);
    }
}
