package dev.weft.adapters.postgresql;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceFailures;
import dev.weft.adapters.sql.RaisedErrors;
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
        String detail = detail(failure);
        if (state.equals("28P01") || (state.equals("08004") && detail.contains("password"))) {
            return SourceFailures.loginRefused(
                    source,
                    "the user or password is " + (source.password() == null ? "missing" : "wrong")
                            + ". Add the source with the right ones in its URL",
                    failure);
        }
        if (state.startsWith("28")) {
            return SourceFailures.loginRefused(source, detail, failure);
        }
        if (state.equals("08001") || state.equals("3D000") || state.equals("57P03")) {
            return SourceFailures.unreachable(
                    source,
                    (Throwables.getRootCause(failure) instanceof UnknownHostException
                                    ? "its host is not known"
                                    : detail)
                            + ". Check the host, port and database, and that the server is running",
                    failure);
        }
        if (state.equals("22012")) {
            return new WeftException(ErrorCode.BAD_VALUE, RaisedErrors.DIVISION_BY_ZERO, failure);
        }
        return state.startsWith("22") || state.equals("21000")
                ? SourceFailures.badValue(source, detail, failure)
                : SourceFailures.other(source, detail, failure);
    }

    /** Of the server's answer only the message is kept: the rest may show a whole row, with its excluded columns. */
    static String detail(SQLException failure) {
        ServerErrorMessage fromServer = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        String message = fromServer != null
                ? fromServer.getMessage()
                : Throwables.getRootCause(failure).getMessage();
        return Objects.toString(message, "the connection ended").replaceFirst("\\.$", "");
    }
}
