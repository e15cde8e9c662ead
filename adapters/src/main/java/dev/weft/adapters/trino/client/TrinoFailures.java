package dev.weft.adapters.trino.client;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.sql.RaisedErrors;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.lang3.StringUtils;

/**
 * Says the driver's failures in terms of the source or engine.
 *
 * @param name such as "source lake (trino://...)"
 * @param failed the code of a failure that has no better one
 */
record TrinoFailures(String name, ErrorCode failed, TrinoUrl url) {
    /** The query's id, and a place in SQL that the user did not write. */
    private static final Pattern PREAMBLE = Pattern.compile("^Query failed \\(#\\w+\\): (line \\d+:\\d+: )?");

    private static final Pattern REFUSED_LOGIN = Pattern.compile("Authentication failed|statusCode=40[13]");
    private static final Pattern RESPONSE = Pattern.compile("statusCode=(\\d+)");

    /** A connector hands casts and arithmetic on to its database, and keeps only the words of a failure there. */
    private static final Pattern BAD_VALUE_IN_DATABASE = Pattern.compile(
            "(?<=ERROR: )(?:(division by zero)|\\w+ out of range|numeric field overflow)|\\w+ value is out of range");

    private static final int LONGEST_DETAIL = 500;

    // The numbers of Trino's StandardErrorCode.
    private static final int GENERIC_USER_ERROR = 0;
    private static final int USER_CANCELED = 3;
    private static final int PERMISSION_DENIED = 4;
    private static final int INVALID_FUNCTION_ARGUMENT = 7;
    private static final int DIVISION_BY_ZERO = 8;
    private static final int INVALID_CAST_ARGUMENT = 9;
    private static final int NUMERIC_VALUE_OUT_OF_RANGE = 19;
    private static final int SUBQUERY_MULTIPLE_ROWS = 28;
    private static final int QUERY_TEXT_TOO_LARGE = 35;
    private static final int CATALOG_NOT_FOUND = 44;
    private static final int SCHEMA_NOT_FOUND = 45;
    private static final int TABLE_NOT_FOUND = 46;
    private static final int INSUFFICIENT_RESOURCES = 0x2;

    private static final int JDBC_ERROR = 0x0400_0000;

    WeftException translate(SQLException failure) {
        String detail = detail(failure);
        if (!PREAMBLE.matcher(String.valueOf(failure.getMessage())).find()) {
            return unanswered(failure);
        }
        return switch (failure.getErrorCode()) {
            case GENERIC_USER_ERROR -> raised(failure);
            case DIVISION_BY_ZERO -> divisionByZero(failure);
            case JDBC_ERROR -> inDatabase(detail, failure);
            case SUBQUERY_MULTIPLE_ROWS -> new WeftException(ErrorCode.BAD_VALUE, RaisedErrors.SEVERAL_ROWS, failure);
            case INVALID_FUNCTION_ARGUMENT, INVALID_CAST_ARGUMENT, NUMERIC_VALUE_OUT_OF_RANGE ->
                new WeftException(ErrorCode.BAD_VALUE, StringUtils.capitalize(detail) + ".", failure);
            case CATALOG_NOT_FOUND, SCHEMA_NOT_FOUND, TABLE_NOT_FOUND ->
                new WeftException(ErrorCode.UNKNOWN_TABLE, "In the " + name + ": " + detail + ".", failure);
            case PERMISSION_DENIED -> failure(failed, detail + ". Ask the cluster's owner for the right", failure);
            case USER_CANCELED -> failure(failed, "the query was cancelled on the cluster", failure);
            case QUERY_TEXT_TOO_LARGE -> failure(ErrorCode.LIMIT_EXCEEDED, detail, failure);
            default ->
                failure(
                        failure.getErrorCode() >> 16 == INSUFFICIENT_RESOURCES ? ErrorCode.LIMIT_EXCEEDED : failed,
                        detail,
                        failure);
        };
    }

    private static WeftException divisionByZero(SQLException failure) {
        return new WeftException(ErrorCode.BAD_VALUE, RaisedErrors.DIVISION_BY_ZERO, failure);
    }

    private WeftException inDatabase(String detail, SQLException failure) {
        Matcher bad = BAD_VALUE_IN_DATABASE.matcher(detail);
        if (!bad.find()) {
            return failure(failed, detail, failure);
        }
        return bad.group(1) != null
                ? divisionByZero(failure)
                : new WeftException(ErrorCode.BAD_VALUE, StringUtils.capitalize(bad.group()) + ".", failure);
    }

    /** What a template said with {@code fail}. It may quote values, so it is kept as it is. */
    private static WeftException raised(SQLException failure) {
        String whole = String.valueOf(failure.getMessage());
        String said = StringUtils.stripEnd(PREAMBLE.matcher(whole).replaceFirst(""), ".");
        return RaisedErrors.misfit(whole)
                .map(WeftException.class::cast)
                .orElseGet(() -> new WeftException(ErrorCode.BAD_VALUE, RaisedErrors.badValue(said), failure));
    }

    /** The cluster did not get as far as to judge the query, or went away. */
    private WeftException unanswered(SQLException failure) {
        List<Throwable> chain = Throwables.getCausalChain(failure);
        Throwable root = Throwables.getRootCause(failure);
        if (chain.stream()
                .anyMatch(each ->
                        REFUSED_LOGIN.matcher(String.valueOf(each.getMessage())).find())) {
            return new WeftException(
                    ErrorCode.LOGIN_FAILED,
                    "Cannot log in to the " + name + ": the user, password or token is "
                            + (url.hasSecret() ? "wrong" : "missing") + ". Give the right ones in its URL.");
        }
        if (chain.stream()
                .anyMatch(each -> each instanceof CertificateException || each instanceof SSLPeerUnverifiedException)) {
            return unreachable(
                    "its certificate is not trusted for this host. If it is the right one, name its PEM file in the"
                            + " URL: ?certificate=/path/to/file",
                    failure);
        }
        if (chain.stream().anyMatch(SSLException.class::isInstance)) {
            return unreachable(
                    "TLS failed (" + detail(root) + "). Check that the port is the one for HTTPS: a password or token"
                            + " is never sent without it",
                    failure);
        }
        if (chain.stream().anyMatch(IOException.class::isInstance)) {
            return unreachable(
                    (root instanceof UnknownHostException ? "its host is not known" : detail(root))
                            + ". Check the host and port, and that the cluster is running"
                            + (url.usesTls() ? "" : ". A port for HTTPS needs ?ssl=true"),
                    failure);
        }
        Matcher response = RESPONSE.matcher(String.valueOf(root.getMessage()));
        return failure(
                failed,
                response.find()
                        ? "it answered with HTTP status " + response.group(1) + ". Check that this is a Trino"
                                + " coordinator, and look in its log"
                        : detail(root),
                failure);
    }

    /** The cause is left out, as the driver may quote any setting in it. */
    WeftException badSettings(Exception failure) {
        return invalidArgument("The URL of the " + name + " cannot be used: " + detail(failure) + ".");
    }

    private WeftException unreachable(String detail, SQLException cause) {
        return new WeftException(ErrorCode.SOURCE_UNREACHABLE, "Cannot reach the " + name + ": " + detail + ".", cause);
    }

    private WeftException failure(ErrorCode code, String detail, SQLException cause) {
        return new WeftException(code, "The " + name + " failed: " + detail + ".", cause);
    }

    private static String detail(Throwable failure) {
        String message = PREAMBLE.matcher(Objects.toString(failure.getMessage(), "the connection ended"))
                .replaceFirst("");
        return StringUtils.stripEnd(StringUtils.abbreviate(StringUtils.normalizeSpace(message), LONGEST_DETAIL), ".");
    }
}
