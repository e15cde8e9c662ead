package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.trino.client.TrinoUrl;
import dev.weft.integration.servers.TestServer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrinoLoginTest {
    private static final String SCHEMA = "/system/metadata";

    private final URI secure = TestServer.named("WEFT_TEST_TRINO_TLS").url();
    private final String address = secure.getHost() + ":" + secure.getPort() + SCHEMA;
    private final String password = secure.getUserInfo().split(":", 2)[1];
    private final String token = System.getenv("WEFT_TEST_TRINO_TOKEN");
    private final String trusted = "certificate=" + System.getenv("WEFT_TEST_TRINO_CERTIFICATE");

    @TempDir
    Path workspace;

    @Test
    void aPasswordOrTokenLogsInAndIsKeptApart() throws Exception {
        try (Analyst analyst = new Analyst(workspace)) {
            analyst.add("password", secure + SCHEMA + "?" + trusted);
            analyst.add("token", "trino://" + address + "?token=" + token + "&" + trusted);
            analyst.add("pasted", "jdbc:trino://" + address + "?SSL=true&" + trusted + "&accessToken=" + token);
        }
        try (Analyst analyst = new Analyst(workspace)) {
            assertThat(analyst.tables()).contains("password.catalogs", "token.catalogs", "pasted.catalogs");
        }
        assertThat(Files.readString(workspace.resolve("weft.yaml"))).doesNotContain(password, token);
    }

    @Test
    void aLoginThatFailsSaysWhyAndShowsNoSecret() {
        URI plain = TestServer.named("WEFT_TEST_TRINO").url();
        String login = "trino://weft:" + password + "@";
        String open = plain.getHost() + ":" + plain.getPort();
        assertFails("trino://weft:hunter2@" + address + "?" + trusted, ErrorCode.LOGIN_FAILED, "is wrong");
        assertFails("trino://" + address + "?token=hunter2&" + trusted, ErrorCode.LOGIN_FAILED, "is wrong");
        assertFails("trino://weft@" + address + "?" + trusted, ErrorCode.LOGIN_FAILED, "is missing");
        assertFails(login + address, ErrorCode.SOURCE_UNREACHABLE, "certificate is not trusted");
        assertFails(login + open, ErrorCode.SOURCE_UNREACHABLE, "TLS failed");
        assertFails(login + open + "?ssl=false", ErrorCode.INVALID_ARGUMENT, "needs TLS");
        assertFails("trino://" + open + "?ssl=false&token=hunter2", ErrorCode.INVALID_ARGUMENT, "needs TLS");
        assertFails("trino://" + address + "?token=hunter2%0A", ErrorCode.INVALID_ARGUMENT, "Copy it again");
        assertFails(login + address + "?certificate=none.pem", ErrorCode.INVALID_ARGUMENT, "no certificate at");
        assertFails(plain + "?timezone=CET", ErrorCode.INVALID_ARGUMENT, "parameter timezone");
        assertFails(plain + "/sistem", ErrorCode.SOURCE_UNREACHABLE, "Did you mean system?");
        assertFails(plain + "/system/runtme", ErrorCode.SOURCE_UNREACHABLE, "Did you mean runtime?");
    }

    private void assertFails(String location, ErrorCode code, String words) {
        try (Analyst analyst = new Analyst(workspace)) {
            assertThatThrownBy(() -> analyst.add("s", location))
                    .hasMessageContaining(words)
                    .isInstanceOfSatisfying(WeftException.class, e -> {
                        assertThat(e.code()).isEqualTo(code);
                        assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("hunter2", password);
                    });
        }
    }

    @Test
    void aSourceAddedThroughTheServerNamesNoFileOutsideItsRoots() {
        Confinement roots = new Confinement(List.of(workspace));
        String location = "trino://weft@" + address + "?";
        new TrinoUrl(location + "certificate=" + workspace.resolve("a.pem"), password).check(roots);
        for (String parameter : List.of(trusted, "SSLVerification=NONE")) {
            assertThatThrownBy(() -> new TrinoUrl(location + parameter, password).check(roots))
                    .isInstanceOfSatisfying(
                            WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.FORBIDDEN));
        }
    }
}
