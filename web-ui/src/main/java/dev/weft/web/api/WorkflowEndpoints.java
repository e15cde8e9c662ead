package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.COUNT;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.TEXT;
import static dev.weft.web.api.Kind.TEXTS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.RunOptions;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Workflows;
import dev.weft.web.call.Listing;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Scripts: writing what was done, finding earlier work, and replaying it. */
final class WorkflowEndpoints {
    private static final List<String> SCRIPT = List.of(Response.TEXT);
    private static final Parameter QUERY =
            TEXT.of("query", "SQL, or the name of a table or view.").required();

    private WorkflowEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                get("/history/export", "Download the steps in force and the reads as a script.")
                        .download(
                                SCRIPT,
                                (request, response) ->
                                        response.script(workflows(request).export(), "history")),
                get("/suggest", "Find earlier workflows on similar tables.")
                        .with(
                                QUERY,
                                COUNT.of("limit", "The most workflows to give.").usually(UsualLimits.WORKFLOWS))
                        .rows(request -> workflows(request).suggest(request.text("query"), request.whole("limit"))),
                get("/suggest/script", "Download one of those workflows as a script.")
                        .with(QUERY, COUNT.of("rank", "Its rank.").usually(1))
                        .download(
                                SCRIPT,
                                (request, response) -> response.script(
                                        workflows(request)
                                                .suggestedScript(request.text("query"), request.whole("rank")),
                                        "suggested")),
                post("/run", "Check and replay a script. The answer has the notes of all lines, and the last rows.")
                        .uploads(Response.TEXT)
                        .with(
                                TEXT.of("name", "What the script is known by, for resume and from.")
                                        .usually("the script"),
                                TEXTS.of("set", "Each NAME=TABLE: use this table for a parameter of the script."),
                                FLAG.of("resume", "Leave out the lines that the last run of this name did."),
                                COUNT.of("from", "Begin at this line."))
                        .mayBeJob("/history")
                        .rows(WorkflowEndpoints::run));
    }

    private static Workflows workflows(Request request) {
        return request.weft().workflows(request.cancellation());
    }

    private static Result run(Request request) {
        request.refuseBoth("resume", "from");
        RunOptions options = new RunOptions(
                Request.pairs("set", request.texts("set")),
                request.flag("resume"),
                request.anyWhole("from").map(OptionalInt::of).orElse(OptionalInt.empty()));
        Transcript transcript = new Transcript(request.progress());
        try (Result end = workflows(request).run(request.text("name"), script(request), options, transcript::add)) {
            transcript.add(end);
        }
        return Result.of(Rows.of(transcript.fields, transcript.rows), transcript.notes);
    }

    private static String script(Request request) {
        byte[] bytes =
                request.arguments().upload().orElseThrow(() -> invalidArgument("Send the script itself as the body."));
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The script is not UTF-8. Save it as UTF-8.", e);
        }
    }

    /** All that a run says, and the first rows of the last line that gives any. */
    private static final class Transcript {
        private final Progress progress;
        private final List<String> notes = new ArrayList<>();
        private final List<List<@Nullable Object>> rows = new ArrayList<>();
        private List<Field> fields = List.of();

        Transcript(Progress progress) {
            this.progress = progress;
        }

        void add(Result result) {
            notes.addAll(result.notes());
            if (result.fields().isEmpty()) {
                result.notes().forEach(note -> progress.update(note, 0, 0));
                return;
            }
            fields = result.fields();
            rows.clear();
            long count = 0;
            while (result.next()) {
                if (++count <= Listing.USUAL_ROWS) {
                    rows.add(result.row());
                }
            }
            notes.add(Format.count(count, "row")
                    + (count > rows.size() ? ", of which the first " + rows.size() + " are kept." : "."));
        }
    }
}
