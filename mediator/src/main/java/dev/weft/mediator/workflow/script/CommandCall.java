package dev.weft.mediator.workflow.script;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The arguments and options of a command. Each is a list, mostly of one value; a value is text or NULL. */
public record CommandCall(
        Verb verb, List<List<@Nullable String>> arguments, Map<String, List<@Nullable String>> options) {
    public String argument(int at) {
        return present(nullable(at));
    }

    public @Nullable String nullable(int at) {
        return single(arguments.get(at));
    }

    /** An argument that may be a list. */
    public List<String> several(int at) {
        return present(arguments.get(at));
    }

    public List<String> allArguments() {
        return arguments.stream().map(values -> present(single(values))).toList();
    }

    public boolean has(String option) {
        return options.containsKey(option);
    }

    public List<String> list(String option) {
        return present(options.getOrDefault(option, List.of()));
    }

    public Optional<String> text(String option) {
        return has(option) ? Optional.of(present(required(option))) : Optional.empty();
    }

    public @Nullable String required(String option) {
        List<@Nullable String> values = options.get(option);
        if (values == null) {
            throw invalidArgument(verb + " needs the option " + option + "=.");
        }
        return single(values);
    }

    public boolean flag(String option) {
        return switch (text(option).orElse("false").toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw invalidArgument(option + " is true or false.");
        };
    }

    public int limit(int usual) {
        return text("limit").map(typed -> whole("limit", typed)).orElse(usual);
    }

    public OptionalDouble number(String option) {
        return text(option).stream().mapToDouble(typed -> number(option, typed)).findFirst();
    }

    public static double number(String what, String typed) {
        return Optional.ofNullable(Doubles.tryParse(typed))
                .orElseThrow(() -> invalidArgument(what + " must be a number, and not " + typed + "."));
    }

    public static int whole(String what, String typed) {
        return Optional.ofNullable(Ints.tryParse(typed))
                .orElseThrow(() -> invalidArgument(what + " must be a whole number, and not " + typed + "."));
    }

    private @Nullable String single(List<@Nullable String> values) {
        if (values.size() != 1) {
            throw invalidArgument(verb + " has a list where it takes one value.");
        }
        return values.get(0);
    }

    private List<String> present(List<@Nullable String> values) {
        return values.stream().map(this::present).toList();
    }

    private String present(@Nullable String value) {
        if (value == null) {
            throw invalidArgument(verb + " has NULL where it needs a value. The word is written 'NULL'.");
        }
        return value;
    }
}
