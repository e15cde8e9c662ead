package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Caller;
import dev.weft.web.call.JobBoard;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an endpoint's work is given, whether a caller waits for it or it runs as a job. */
record Request(Arguments arguments, Caller caller, JobBoard jobs, Progress progress, Supplier<Cancellation> turn) {
    static Request of(Arguments arguments, Call call) {
        return new Request(arguments, call.caller(), call.jobs(), Progress.NONE, call::cancellation);
    }

    Request inJob(Progress listener, Cancellation cancellation) {
        return new Request(arguments, caller, jobs, listener, () -> cancellation);
    }

    Weft weft() {
        return caller.weft();
    }

    /** Asking for it waits for a turn among the server's queries. */
    Cancellation cancellation() {
        return turn.get();
    }

    /** A parameter that is required, or has a usual value. */
    String text(String name) {
        return anyText(name).orElseThrow();
    }

    Optional<String> anyText(String name) {
        return arguments.get(name).filter(value -> !value.isNull()).map(JsonNode::asText);
    }

    boolean flag(String name) {
        return arguments.get(name).filter(JsonNode::booleanValue).isPresent();
    }

    /** A parameter that is required, or has a usual value. */
    int whole(String name) {
        return anyWhole(name).orElseThrow();
    }

    Optional<Integer> anyWhole(String name) {
        return arguments.get(name).map(JsonNode::intValue);
    }

    Optional<Double> anyNumber(String name) {
        return arguments.get(name).map(JsonNode::doubleValue);
    }

    List<String> texts(String name) {
        return arguments.get(name).stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::textValue)
                .toList();
    }

    /** Texts, numbers, truth values and nulls. */
    List<@Nullable Object> values(String name) {
        return arguments.get(name).stream()
                .flatMap(JsonNode::valueStream)
                .<@Nullable Object>map(value ->
                        value.isBigInteger() ? value.decimalValue() : Json.MAPPER.convertValue(value, Object.class))
                .toList();
    }

    /** A list whose entries commas may also part. */
    List<String> names(String name) {
        return texts(name).stream()
                .flatMap(entries -> Stream.of(entries.split(",", -1)))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** The entries of a parameter that are each written {@code NAME=VALUE}. */
    static Map<String, String> pairs(String name, List<String> entries) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            if (parts.length < 2) {
                throw invalidArgument("Each entry of the parameter " + name + " must be NAME=VALUE.");
            }
            pairs.put(parts[0], parts[1]);
        }
        return pairs;
    }

    /** Refuses a request that sets both of two parameters. */
    void refuseBoth(String one, String other) {
        if (isSet(one) && isSet(other)) {
            throw invalidArgument("The parameters " + one + " and " + other + " do not go together.");
        }
    }

    private boolean isSet(String name) {
        return arguments
                .get(name)
                .filter(value -> !value.isBoolean() || value.booleanValue())
                .isPresent();
    }
}
