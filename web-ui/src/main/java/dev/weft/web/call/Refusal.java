package dev.weft.web.call;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;

/** Why a request is not answered, as its caller is told. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final HttpStatus status;
    private final String code;

    public Refusal(HttpStatus status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    public Refusal(HttpStatus status, ErrorCode code, String message) {
        this(status, code.name(), message);
    }

    public static Refusal of(Throwable e) {
        if (e instanceof Refusal refusal) {
            return refusal;
        }
        if (e instanceof WeftException known) {
            Refusal refusal = new Refusal(statusOf(known), known.code(), known.getMessage());
            refusal.initCause(known);
            return refusal;
        }
        if (e instanceof HttpResponseException routing) {
            HttpStatus status = HttpStatus.forStatus(routing.getStatus());
            return new Refusal(status, status.name(), status.getMessage() + ". /api/openapi.json lists what there is.");
        }
        return new Refusal(HttpStatus.INTERNAL_SERVER_ERROR, "INTERNAL", "Weft met a fault of its own: " + e);
    }

    private static HttpStatus statusOf(WeftException e) {
        return switch (e.code()) {
            case SOURCE_UNREACHABLE, LOGIN_FAILED, SOURCE_FAILED, SCHEMA_CHANGED -> HttpStatus.BAD_GATEWAY;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case CANCELLED -> HttpStatus.SERVICE_UNAVAILABLE;
            default -> e.code().isCallersMistake() ? HttpStatus.BAD_REQUEST : HttpStatus.INTERNAL_SERVER_ERROR;
        };
    }

    /** Adds the member {@code error}, by which a program is told of it. */
    public ObjectNode addTo(ObjectNode answer) {
        answer.putObject("error").put("code", code).put("message", getMessage());
        return answer;
    }

    public HttpStatus status() {
        return status;
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
