package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.web.call.Refusal;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.CharConversionException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What a request says, checked against its endpoint's parameters. They come from the URL, and from a body that is a
 * JSON object or a form. Where the endpoint takes an upload, a body that is not JSON is the file.
 */
final class Arguments {
    private static final int LONGEST_NAME_SHOWN = 60;

    private final Endpoint endpoint;
    private final Map<String, JsonNode> values = new HashMap<>();
    private Optional<byte[]> upload = Optional.empty();

    Arguments(Endpoint endpoint, Context context) throws IOException {
        this.endpoint = endpoint;
        context.pathParamMap().forEach((name, value) -> put(name, List.of(value)));
        takeFields(Objects.requireNonNullElse(context.queryString(), "").getBytes(UTF_8));
        takeBody(context, context.bodyAsBytes());
        for (Parameter parameter : endpoint.parameters()) {
            if (parameter.isRequired() && !values.containsKey(parameter.name())) {
                throw invalidArgument("The parameter " + parameter.name() + " is missing. " + parameter.description());
            }
            parameter.usual().ifPresent(usual -> values.putIfAbsent(parameter.name(), usual));
        }
    }

    Optional<JsonNode> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    Optional<byte[]> upload() {
        return upload;
    }

    /** JSON is told by its start, since curl calls every body a form unless it is told otherwise. */
    private void takeBody(Context context, byte[] body) throws IOException {
        String text = new String(body, UTF_8).replaceFirst("^\uFEFF", "");
        if (text.isBlank()) {
            return;
        }
        if (context.isMultipart()) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    ErrorCode.INVALID_ARGUMENT,
                    "Send the file or the JSON itself as the body, as curl --data-binary does, and no multipart form.");
        }
        if (context.isJson() || text.stripLeading().startsWith("{")) {
            takeJson(body);
        } else if (!endpoint.uploads().isEmpty()) {
            upload = Optional.of(body);
        } else if (context.isFormUrlencoded()) {
            takeFields(body);
        } else {
            takeJson(body);
        }
    }

    private void takeJson(byte[] body) throws IOException {
        JsonNode object;
        try {
            object = Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The body is not JSON: " + e.getOriginalMessage(), e);
        } catch (CharConversionException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The body is not UTF-8.", e);
        }
        if (!object.isObject()) {
            throw invalidArgument("The body must be a JSON object. " + whatItTakes());
        }
        object.forEachEntry((name, value) -> {
            Parameter parameter = parameter(name);
            if (!value.isNull() || parameter.kind() == Kind.CELL) {
                put(parameter, value);
            }
        });
    }

    /** Each byte is held as one character until the escapes are undone, so that what is not UTF-8 can be refused. */
    private void takeFields(byte[] encoded) {
        ListMultimap<String, String> fields = ArrayListMultimap.create();
        for (String field : Splitter.on('&').omitEmptyStrings().split(new String(encoded, ISO_8859_1))) {
            String[] parts = field.split("=", 2);
            // A flag is set by its name alone.
            String name = decoded(parts[0]);
            String bare = parameter(name).kind() == Kind.FLAG ? "true" : "";
            fields.put(name, parts.length == 2 ? decoded(parts[1]) : bare);
        }
        Multimaps.asMap(fields).forEach(this::put);
    }

    private static String decoded(String text) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(URLDecoder.decode(text, ISO_8859_1).getBytes(ISO_8859_1)))
                    .toString();
        } catch (IllegalArgumentException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT, "A URL or form has a % that begins no escape. Write it as %25.", e);
        } catch (CharacterCodingException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "A URL or form is not UTF-8.", e);
        }
    }

    /** An empty field counts as left out, as a form sends it. */
    private void put(String name, List<String> fields) {
        Parameter parameter = parameter(name);
        List<String> filled = fields.stream()
                .filter(field -> !field.isEmpty() || parameter.kind() == Kind.CELL)
                .toList();
        if (filled.size() > 1 && parameter.kind() != Kind.TEXTS) {
            throw invalidArgument("The parameter " + name + " is given more than once.");
        }
        if (!filled.isEmpty()) {
            put(parameter, parameter.kind().read(filled));
        }
    }

    private void put(Parameter parameter, JsonNode value) {
        String name = "The parameter " + parameter.name();
        if (!parameter.kind().accepts(value)) {
            throw invalidArgument(name + " must be " + parameter.kind().expected() + ".");
        }
        if (!parameter.choices().isEmpty() && !parameter.choices().contains(value.asText())) {
            throw invalidArgument(name + " must be one of " + String.join(", ", parameter.choices()) + ".");
        }
        if (values.put(parameter.name(), value) != null) {
            throw invalidArgument(name + " is given both in the URL and in the body.");
        }
    }

    /** An odd name is a body that was taken for a form. It may hold a password, so it is not repeated. */
    private Parameter parameter(String name) {
        return endpoint.parameter(name)
                .orElseThrow(() -> invalidArgument((name.matches("[\\w .-]{1," + LONGEST_NAME_SHOWN + "}")
                                ? "There is no parameter " + name + ". "
                                : "The request is not made of named parameters. ")
                        + whatItTakes()));
    }

    private String whatItTakes() {
        List<String> names = endpoint.parameters().stream().map(Parameter::name).toList();
        return endpoint.path() + " takes " + (names.isEmpty() ? "none" : String.join(", ", names)) + ".";
    }
}
