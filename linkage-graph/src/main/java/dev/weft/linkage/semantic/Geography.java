package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.linkage.semantic.Forms.replace;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Zip codes and coordinates. Very many numbers fit them, so a column needs more evidence than that. */
final class Geography {
    private static final Predicate<String> PLUS_FOUR =
            Pattern.compile("\\d{5}-\\d{4}").asMatchPredicate();
    private static final Predicate<String> FIVE_DIGITS =
            Pattern.compile("\\d{5}(\\D.*)?").asMatchPredicate();

    /** Some beginnings that are not in use. They never make a misfit, but random numbers land on them. */
    private static final Predicate<String> UNUSED = Pattern.compile(
                    "(00[0-4]|213|269|34[358]|353|419|42[89]|51[7-9]|529|53[36]|552|568|57[89]|589|621|632|64[23]|659|663|682"
                            + "|69[4-9]|70[29]|715|732|742|81[7-9]|839|84[89]|85[48]|86[126-9]|876|88[6-8]|89[269]|909|929|987).*")
            .asMatchPredicate();

    /** A spreadsheet drops the leading zeros, and may add decimals. */
    static final SemanticType ZIP = BuiltIn.matching(
                    "us-zip",
                    Hints.of("0-9. -", "", 3, 12),
                    "\\d{3,5}(?:\\.0{1,6}|-\\d{4})?|\\d{5} ?\\d{4}",
                    text -> call(
                            "lpad", replace(text, "^(\\d{3,5}).*", "\\1"), Literals.integer(5), Literals.text("0")))
            .given(Geography::holdsZips)
            .orderedBy(zip -> Expressions.tryCast(zip, DataType.INTEGER));

    static final SemanticType LATITUDE = degrees("latitude", "[0-8]?\\d", 90, "lat", "latitude");
    static final SemanticType LONGITUDE =
            degrees("longitude", "(?:1[0-7]|0?\\d)?\\d", 180, "lon", "lng", "long", "longitude");

    private Geography() {}

    /** A zip's first digit. A shorter number has lost a zero, or running numbers would seem to cover the country. */
    private static String region(String zip) {
        return FIVE_DIGITS.test(zip) ? StringUtils.left(zip, 1) : "0";
    }

    private static boolean holdsZips(Clues column) {
        if (column.isNamed("zip", "zipcode", "zcta")) {
            return true;
        }
        double whole = column.share(FIVE_DIGITS);
        if (column.isNamed("postal", "postcode", "postalcode")) {
            return whole >= 0.5;
        }
        return whole >= 0.5
                && (column.share(PLUS_FOUR) >= 0.05
                        || (column.spread(Geography::region) >= 9
                                && column.spread(value -> StringUtils.left(value, 3)) >= 150))
                && column.share(FIVE_DIGITS.and(UNUSED)) < 0.002;
    }

    private static SemanticType degrees(String name, String below, int limit, String... names) {
        return BuiltIn.matching(
                        name,
                        Hints.of("0-9.+-", "", 1, 40),
                        "[+-]?(?:" + below + "(?:\\.\\d+)?|" + limit + "(?:\\.0+)?)",
                        text -> Expressions.tryCast(text, DataType.DOUBLE))
                .given(column -> column.isNamed(names)
                        && (column.isNamed(name) || column.share(value -> value.matches(".*\\.\\d\\d.*")) >= 0.5))
                .orderedBy(number -> number)
                .asMeasure();
    }
}
