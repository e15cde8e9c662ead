package dev.weft.web.api;

import dev.weft.mediator.Result;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One operation of the API.
 *
 * @param writes whether it needs the full token
 * @param uploads the media types of a file that may be sent as the body
 * @param jobPage if it can run as a job, the page that shows what that did
 */
record Endpoint(
        HandlerType method,
        String path,
        String summary,
        boolean writes,
        List<Parameter> parameters,
        List<String> uploads,
        Optional<String> jobPage,
        Answer answer) {

    static final Parameter FORMAT = Kind.TEXT
            .of("format", "Send the rows as a file of this format. json is one array of objects.")
            .oneOf(List.of("csv", "json", "xlsx", "parquet"));
    static final Parameter JOB = Kind.FLAG.of("job", "Answer 202 at once, and go on as a job.");

    /** What an endpoint answers with. */
    sealed interface Answer {}

    /** Columns, rows and notes, or the rows in the format that is asked for. */
    @FunctionalInterface
    non-sealed interface Tabular extends Answer {
        Result rows(Request request) throws IOException;
    }

    /** An answer that is sent by hand. */
    @FunctionalInterface
    interface Handler {
        void answer(Request request, Response response) throws IOException;
    }

    /** JSON of a schema that {@code openapi.json} names. */
    record Document(String schema, Handler handler) implements Answer {}

    /** A file of one of some media types. */
    record Download(List<String> types, Handler handler) implements Answer {}

    /** Begins to declare a read. */
    static Builder get(String path, String summary) {
        return new Builder(HandlerType.GET, path, summary);
    }

    /** Begins to declare a change. */
    static Builder post(String path, String summary) {
        return new Builder(HandlerType.POST, path, summary).writes(true);
    }

    Optional<Parameter> parameter(String name) {
        return parameters.stream().filter(each -> each.name().equals(name)).findAny();
    }

    boolean isInPath(Parameter parameter) {
        return path.contains("{" + parameter.name() + "}");
    }

    /** Collects a declaration, which ends by saying what the answer is. */
    static final class Builder {
        private final HandlerType method;
        private final String path;
        private final String summary;
        private final List<Parameter> parameters = new ArrayList<>();
        private boolean writes;
        private List<String> uploads = List.of();
        private Optional<String> jobPage = Optional.empty();

        private Builder(HandlerType method, String path, String summary) {
            this.method = method;
            this.path = "/api" + path;
            this.summary = summary;
        }

        Builder with(Parameter... more) {
            parameters.addAll(List.of(more));
            return this;
        }

        Builder writes(boolean needsFullToken) {
            writes = needsFullToken;
            return this;
        }

        Builder uploads(String... types) {
            uploads = List.of(types);
            return this;
        }

        Builder mayBeJob(String page) {
            jobPage = Optional.of(page);
            return with(JOB);
        }

        Endpoint rows(Tabular work) {
            return with(FORMAT).build(work);
        }

        /** Rows that come in this format unless another is asked for. */
        Endpoint rows(String format, Tabular work) {
            return with(FORMAT.usually(format)).build(work);
        }

        /** A change, whose answer has only notes. */
        Endpoint notes(Tabular work) {
            return build(work);
        }

        Endpoint document(String schema, Handler handler) {
            return build(new Document(schema, handler));
        }

        Endpoint download(List<String> types, Handler handler) {
            return build(new Download(types, handler));
        }

        private Endpoint build(Answer answer) {
            return new Endpoint(method, path, summary, writes, List.copyOf(parameters), uploads, jobPage, answer);
        }
    }
}
