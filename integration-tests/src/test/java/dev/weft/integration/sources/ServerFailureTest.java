package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that cannot be used gives one message, which names the source and never the password. */
class ServerFailureTest {
    private static final String PASSWORD = "hunter-two";

    @TempDir
    Path workspace;

    private void assertRefused(String location, ErrorCode code) {
        try (Analyst analyst = new Analyst(workspace)) {
            WeftException failure = catchThrowableOfType(WeftException.class, () -> analyst.add("crm", location));

            assertThat(failure.code()).isEqualTo(code);
            assertThat(failure.getMessage()).contains("crm").doesNotContain("\n", "Exception");
            assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain(PASSWORD);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mongodb", "mysql"})
    void unreachable(String scheme) throws Exception {
        // Bound but not listening: the port is ours, and refuses every connection.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
            assertRefused(
                    scheme + "://ann:" + PASSWORD + "@127.0.0.1:" + closed.getLocalPort() + "/shop",
                    ErrorCode.SOURCE_UNREACHABLE);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MONGODB", "MARIADB"})
    void wrongOrMissingPassword(Store store) throws Exception {
        Store.Loaded loaded = store.load(workspace, List.of());
        try {
            assertRefused(loaded.location().replaceFirst(":[^:@]*@", ":" + PASSWORD + "@"), ErrorCode.LOGIN_FAILED);
            assertRefused(loaded.location().replaceFirst(":[^:@]*@", "@"), ErrorCode.LOGIN_FAILED);
        } finally {
            loaded.database().close();
        }
    }
}
