package dev.weft.adapters.postgresql;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Says the driver's failures in terms of the source. */
final class PostgresFailures {
    private PostgresFailures() {}

    static WeftException translate(SourceConfig source, SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        ServerErrorMessage fromServer = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        Throwable root = Throwables.getRootCause(failure);
        String detail = Objects.toString(
                        fromServer != null ? fromServer.getMessage() : root.getMessage(), "the connection ended")
                .replaceFirst("\\.$", "");
        if (state.equals("28P01") || (state.equals("08004") && detail.contains("password"))) {
            return new WeftException(
                    ErrorCode.LOGIN_FAILED,
                    "Cannot log in to " + source + ": the user or password is "
                            + (source.password() == null ? "missing" : "wrong")
                            + ". Add the source with the right ones in its URL.",
                    failure);
        }
        if (state.startsWith("28")) {
            return new WeftException(
                    ErrorCode.LOGIN_FAILED, "Cannot log in to " + source + ": " + detail + ".", failure);
        }
        if (state.equals("08001") || state.equals("3D000") || state.equals("57P03")) {
            return new WeftException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "Cannot reach " + source + ": "
                            + (root instanceof UnknownHostException ? "its host is not known" : detail)
                            + ". Check the host, port and database, and that the server is running.",
                    failure);
        }
        if (state.equals("22012")) {
            return new WeftException(
                    ErrorCode.BAD_VALUE, "Division by zero. Divide by NULLIF(x, 0) to get NULL instead.", failure);
        }
        if (state.startsWith("22") || state.equals("21000")) {
            return new WeftException(ErrorCode.BAD_VALUE, "In " + source.name() + ": " + detail + ".", failure);
        }
        return new WeftException(ErrorCode.SOURCE_FAILED, "The source " + source + " failed: " + detail + ".", failure);
    }
}
