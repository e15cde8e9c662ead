package dev.weft.linkage.semantic;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The types that a workspace knows.
 *
 * @param threshold the share of a column's values that must fit a type
 */
public record TypeLibrary(List<DeclaredType> declared, double threshold) {
    public static final double USUAL_THRESHOLD = 0.95;

    /** Raise this when a built-in type changes, so that tables are profiled again. */
    private static final int BUILT_IN_VERSION = 1;

    private static final Map<String, String> OTHER_NAMES = Map.of(
            "zip",
            "uszip",
            "zipcode",
            "uszip",
            "cidr",
            "ipblock",
            "ipaddress",
            "ip",
            "currency",
            "currencyamount",
            "date",
            "datetime",
            "timestamp",
            "datetime");

    /** Loaded on first use, since most queries need no type. */
    private static final Supplier<List<SemanticType>> INSTALLED = Suppliers.memoize(TypeLibrary::load);

    private static List<SemanticType> load() {
        List<SemanticType> types = new ArrayList<>();
        try {
            ServiceLoader.load(SemanticType.class).forEach(types::add);
        } catch (ServiceConfigurationError e) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    "A semantic type on the class path cannot be loaded. Mend or remove it: " + e.getMessage(),
                    e);
        }
        types.addAll(Addresses.TYPES);
        types.addAll(List.of(
                Contacts.EMAIL,
                Contacts.URL,
                Codes.UUID,
                Times.DATE_TIME,
                Times.TIME_OF_DAY,
                Amounts.TYPE,
                Codes.ISBN,
                Geography.ZIP,
                Geography.LATITUDE,
                Geography.LONGITUDE,
                Contacts.PHONE,
                Countries.TYPE));
        return List.copyOf(types);
    }

    /** The user's types, then those on the class path, then Weft's own. A column has the first that holds. */
    public List<SemanticType> types() {
        return Stream.concat(declared.stream(), INSTALLED.get().stream()).toList();
    }

    /** The type of this name. Case and punctuation do not count. */
    public Optional<SemanticType> find(String name) {
        String wanted = plain(name);
        return Stream.of(wanted, OTHER_NAMES.getOrDefault(wanted, wanted))
                .flatMap(spelling ->
                        types().stream().filter(type -> plain(type.name()).equals(spelling)))
                .findFirst();
    }

    /** A type's name without case and punctuation. */
    public static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\pL\\pN]", "");
    }

    /** The failure for a name that is neither a type's nor one of the others that would have done. */
    public WeftException unknown(String name, List<String> others) {
        List<String> names = Stream.concat(types().stream().map(SemanticType::name), others.stream())
                .toList();
        return invalidArgument("There is no type " + name + "." + Suggestion.didYouMean(name, names) + " The types are "
                + String.join(", ", names) + ".");
    }

    /** Differs between two libraries that could give some column different types. */
    public String digest() {
        List<Object> parts = new ArrayList<>(List.of(BUILT_IN_VERSION, threshold));
        types().forEach(type -> parts.addAll(List.of(type.name(), type.version(), type.hints())));
        return Hashing.farmHashFingerprint64()
                .hashUnencodedChars(parts.toString())
                .toString();
    }
}
