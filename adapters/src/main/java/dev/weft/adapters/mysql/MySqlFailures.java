package dev.weft.adapters.mysql;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceFailures;
import io.r2dbc.spi.R2dbcException;
import java.io.FileNotFoundException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Says the driver's failures in terms of the source. */
final class MySqlFailures {
    private static final Set<Integer> WRONG_LOGIN = Set.of(1045, 1698);
    private static final int NO_RIGHT_TO_DATABASE = 1044;

    private MySqlFailures() {}

    static boolean offersNoTls(Throwable failure) {
        return detail(failure).contains("ssl not enabled in the server");
    }

    static WeftException ofConnecting(SourceConfig source, Exception failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        Throwable root = Throwables.getRootCause(failure);
        int code = root instanceof R2dbcException refusal ? refusal.getErrorCode() : 0;
        String detail = detail(failure);
        if (WRONG_LOGIN.contains(code)) {
            return SourceFailures.loginRefused(
                    source,
                    "the user or password is " + (source.password() == null ? "missing" : "wrong")
                            + ", or the account needs TLS or another host. Add the source with the right ones in its URL",
                    failure);
        }
        if (detail.contains("RSA public key")) {
            return SourceFailures.loginRefused(
                    source,
                    "the server needs the password itself, and the connection has no TLS. Turn TLS on, or on a network"
                            + " that you trust add allowPublicKeyRetrieval=true to the URL",
                    failure);
        }
        if (detail.contains("uthentication plugin")) {
            return SourceFailures.loginRefused(
                    source,
                    detail + ". A password is sent as it is only with sslmode=verify-ca or verify-full",
                    failure);
        }
        if (code == NO_RIGHT_TO_DATABASE) {
            return SourceFailures.loginRefused(source, detail, failure);
        }
        String why;
        if (offersNoTls(failure)) {
            why = "it offers no TLS, which the URL asks for. Turn TLS on in the server, or change sslmode";
        } else if (causes.stream()
                        .anyMatch(cause -> cause instanceof SSLException || cause instanceof FileNotFoundException)
                || detail.matches("(?is).*(ssl|certificate).*")) {
            why = "TLS failed: " + detail + ". Check the host's name, and the certificate that sslrootcert names";
        } else {
            why = (root instanceof UnknownHostException
                            ? "its host is not known"
                            : root instanceof TimeoutException ? "it did not answer in time" : detail)
                    + ". Check the host, port and database, and that the server is running";
        }
        return SourceFailures.unreachable(source, why, failure);
    }

    static WeftException ofQuery(SourceConfig source, R2dbcException failure) {
        return Objects.toString(failure.getSqlState(), "").startsWith("22")
                ? SourceFailures.badValue(source, detail(failure), failure)
                : SourceFailures.other(source, detail(failure), failure);
    }

    private static String detail(Throwable failure) {
        return Objects.toString(Throwables.getRootCause(failure).getMessage(), "the connection ended")
                .replaceAll("\\s+", " ")
                .replaceFirst("\\.$", "");
    }
}
