package dev.weft.web.api;

import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.TEXT;
import static dev.weft.web.api.Kind.TEXTS;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.Weft;
import dev.weft.mediator.WriteBacks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Sources: adding, listing and profiling them, and writing corrections back. */
final class SourceEndpoints {
    private static final Parameter SOURCE = TEXT.of("source", "The source.").required();

    private SourceEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                post("/add", "Test a source, and add it if it answers.")
                        .with(
                                TEXT.of("name", "What SQL calls the source.").required(),
                                TEXT.of("location", "A database's URL, or a folder or file on the server.")
                                        .required(),
                                TEXTS.of("include", "Globs for the only schemas, tables or columns to show."),
                                TEXTS.of("exclude", "Globs for those never to read."))
                        .notes(SourceEndpoints::add),
                post("/remove", "Forget a source, its password and its caches.")
                        .with(TEXT.of("name", "The source.").required())
                        .notes(request -> request.weft().remove(request.text("name"))),
                get("/sources", "List the sources, and whether each answers.")
                        .rows(request -> request.weft().sources(request.cancellation())),
                get("/tables", "List the tables of all sources that answer.")
                        .rows(request -> request.weft().tables(request.cancellation())),
                get("/describe", "List the columns of a table or view, or all figures of one column.")
                        .with(TEXT.of("table", "A table, a view, or TABLE.column.")
                                .required())
                        .rows(request -> request.weft().describe(request.text("table"), request.cancellation())),
                post("/profile", "Read what changed: index names and values, find links, score cells.")
                        .with(
                                TEXTS.of("source", "The sources to profile. Default: all."),
                                FLAG.of("full", "Also profile the tables that changed little or not at all."),
                                FLAG.of("quick", "Leave heavy links and cell scores until they are needed."),
                                SqlEndpoints.ENGINE,
                                SqlEndpoints.SCRATCH)
                        .mayBeJob("/sources")
                        .notes(SourceEndpoints::profile),
                get("/write-back", "List the corrections that a write-back would put in.")
                        .with(SOURCE)
                        .rows(request -> writeBacks(request).preview(request.text("source"))),
                post("/write-back", "Put corrections into a database, or into copies of files in the workspace.")
                        .with(SOURCE, FLAG.of("apply", "Make the updates in a database, and not only list them."))
                        .mayBeJob("/history")
                        .rows(SourceEndpoints::writeBack),
                get("/write-back/download", "Download corrected copies of a source's files, with a report.")
                        .with(SOURCE)
                        .writes(true)
                        .download(List.of(Response.ZIP), SourceEndpoints::copies));
    }

    private static Result add(Request request) {
        String location = request.text("location");
        try {
            return request.weft()
                    .add(
                            SourceRequest.of(request.text("name"), location)
                                    .withInclude(request.texts("include"))
                                    .withExclude(request.texts("exclude")),
                            request.cancellation());
        } catch (WeftException e) {
            // A server that does not answer may be down, but a path that leads nowhere is the caller's mistake.
            throw e.code() == ErrorCode.SOURCE_UNREACHABLE && !location.contains("://")
                    ? new WeftException(ErrorCode.INVALID_ARGUMENT, e.getMessage(), e)
                    : e;
        }
    }

    private static Result profile(Request request) {
        List<String> sources = request.names("source");
        boolean full = request.flag("full");
        Weft weft = request.weft().on(SqlEndpoints.engine(request));
        return request.flag("quick")
                ? weft.quickProfile(sources, full, request.progress(), request.cancellation())
                : weft.profile(sources, full, request.progress(), request.cancellation());
    }

    private static WriteBacks writeBacks(Request request) {
        return request.weft().writeBacks(request.cancellation());
    }

    private static Result writeBack(Request request) {
        WriteBacks writeBacks = writeBacks(request);
        String source = request.text("source");
        if (writeBacks.isCopied(source)) {
            return writeBacks.copy(source, Optional.empty());
        }
        return request.flag("apply") ? writeBacks.apply(source) : writeBacks.preview(source);
    }

    private static void copies(Request request, Response response) throws IOException {
        String source = request.text("source");
        try (Scratch scratch = new Scratch()) {
            Path folder = Files.createDirectory(scratch.file("content"));
            try (Result report = writeBacks(request).copyUnrecorded(source, folder.resolve("corrected"));
                    OutputStream out = Files.newOutputStream(folder.resolve("report.csv"))) {
                Format.CSV.write(report.forSpreadsheet(), out);
                response.notes(report.notes());
            }
            zip(folder, response.attachment(Response.ZIP, source + "-corrected", "zip"));
        }
    }

    /** The stream is not closed on a failure, since that would end the archive as if it were whole. */
    private static void zip(Path folder, OutputStream out) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(out);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                zip.putNextEntry(
                        new ZipEntry(folder.toUri().relativize(file.toUri()).getPath()));
                Files.copy(file, zip);
            }
        }
        zip.close();
    }
}
