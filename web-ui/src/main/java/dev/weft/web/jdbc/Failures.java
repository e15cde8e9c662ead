package dev.weft.web.jdbc;

import dev.weft.web.call.Refusal;
import java.io.IOException;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.remote.AvaticaRuntimeException;
import org.apache.calcite.avatica.remote.Service.ErrorResponse;

/** Failures as the driver is told them: Weft's message, an SQL state, and no stack trace. */
final class Failures {
    private Failures() {}

    static AvaticaRuntimeException forDriver(Exception e) {
        if (e instanceof AvaticaRuntimeException told) {
            return told;
        }
        if (e instanceof IOException) {
            return of("This is no request of Avatica's JDBC driver.", ErrorResponse.UNKNOWN_ERROR_CODE, "08P01");
        }
        Refusal refusal = Refusal.of(e);
        return of(refusal.getMessage(), ErrorResponse.UNKNOWN_ERROR_CODE, sqlState(refusal.code()));
    }

    /** The driver knows this one by its code, and can connect again by itself. */
    static AvaticaRuntimeException noConnection(String message) {
        return of(message, ErrorResponse.MISSING_CONNECTION_ERROR_CODE, "08003");
    }

    private static AvaticaRuntimeException of(String message, int code, String sqlState) {
        AvaticaRuntimeException failure = new AvaticaRuntimeException(message, code, sqlState, AvaticaSeverity.ERROR);
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    /** PostgreSQL's codes. A store's failure is not of class 08, which would make a pool drop its connection. */
    private static String sqlState(String code) {
        return switch (code) {
            case "SYNTAX_ERROR" -> "42601";
            case "UNKNOWN_SOURCE", "UNKNOWN_TABLE" -> "42P01";
            case "UNKNOWN_COLUMN" -> "42703";
            case "ALREADY_EXISTS" -> "42710";
            case "AMBIGUOUS_NAME", "INVALID_QUERY" -> "42000";
            case "FORBIDDEN" -> "42501";
            case "INVALID_ARGUMENT" -> "22023";
            case "BAD_VALUE" -> "22000";
            case "NOT_SUPPORTED" -> "0A000";
            case "NOT_PROFILED" -> "55000";
            case "LIMIT_EXCEEDED" -> "54000";
            case "CANCELLED", "TIMEOUT" -> "57014";
            default -> "58000";
        };
    }
}
