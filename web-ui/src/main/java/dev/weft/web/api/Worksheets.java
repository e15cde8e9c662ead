package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes in a worksheet that is uploaded, or whose lines are given as JSON. Both are read as a file is. */
final class Worksheets {
    private static final int MOST_COLUMNS = 1_000;
    private static final Parameter ANSWERS = Kind.ROWS.of(
            "answers", "The worksheet's lines, each with its question and an answer. Messages count them from line 2.");

    private Worksheets() {}

    static Endpoint taking(Endpoint.Builder endpoint, BiFunction<Request, Path, Result> saving) {
        return endpoint.with(ANSWERS).uploads(Response.CSV, Response.XLSX).notes(request -> save(request, saving));
    }

    private static Result save(Request request, BiFunction<Request, Path, Result> saving) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Path file = scratch.file("worksheet");
            write(request.arguments(), file);
            // The caller never saw the file that messages name.
            UnaryOperator<String> named = message -> message.replace(file.toString(), "The worksheet");
            try {
                Result saved = saving.apply(request, file);
                return Result.of(saved, saved.notes().stream().map(named).toList());
            } catch (WeftException e) {
                boolean isOfUpload =
                        e.code() == ErrorCode.UNREADABLE_FILE && e.getMessage().contains(file.toString());
                throw new WeftException(
                        isOfUpload ? ErrorCode.INVALID_ARGUMENT : e.code(), named.apply(e.getMessage()), e);
            }
        }
    }

    private static void write(Arguments arguments, Path file) throws IOException {
        Optional<JsonNode> answers = arguments.get("answers");
        if (answers.isPresent() == arguments.upload().isPresent()) {
            throw invalidArgument(
                    "Send the worksheet as the body, or {\"answers\": [{\"question\": ..., \"answer\": ...}]}.");
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            if (answers.isPresent()) {
                Format.CSV.write(Result.of(lines(answers.get()), List.of()), out);
            } else {
                out.write(arguments.upload().orElseThrow());
            }
        }
    }

    private static Rows lines(JsonNode answers) {
        List<String> names = Stream.concat(
                        Stream.of("question", "answer"),
                        answers.valueStream().flatMap(JsonNode::propertyStream).map(Map.Entry::getKey))
                .distinct()
                .toList();
        if (names.size() > MOST_COLUMNS) {
            throw invalidArgument(
                    "The answers can have at most " + MOST_COLUMNS + " names. Send only question and answer.");
        }
        if (!answers.valueStream().allMatch(line -> line.has("answer"))) {
            throw invalidArgument("Each of the answers needs the member answer, which is null to skip the question.");
        }
        return Rows.of(
                names.stream().map(name -> new Field(name, DataType.TEXT)).toList(),
                Iterables.transform(
                        answers,
                        line -> names.stream()
                                .map(name -> line.path(name).asText(""))
                                .toList()));
    }
}
