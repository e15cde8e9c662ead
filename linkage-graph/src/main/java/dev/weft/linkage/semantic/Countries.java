package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.linkage.semantic.Forms.engine;
import static dev.weft.linkage.semantic.Forms.joined;
import static dev.weft.linkage.semantic.Forms.lower;
import static dev.weft.linkage.semantic.Forms.matches;
import static dev.weft.linkage.semantic.Forms.when;
import static dev.weft.linkage.semantic.Forms.without;

import com.google.common.base.Splitter;
import dev.weft.adapters.expression.Literals;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.commons.lang3.StringUtils;

/** Countries by their ISO 3166 codes and English names. The normal form is the code of two letters. */
final class Countries {
    /** Names that Java lacks, or has only in some releases. */
    private static final String OTHER_NAMES = """
            US United States of America, America
            GB UK, Great Britain, Britain, England, Scotland, Wales, Northern Ireland
            AE UAE
            BN Brunei Darussalam
            CD Democratic Republic of the Congo, DR Congo, DRC
            CG Congo, Republic of the Congo
            CI Ivory Coast
            CV Cabo Verde, Cape Verde
            CZ Czech Republic, Czechia
            HK Hong Kong
            IR Islamic Republic of Iran
            KP Democratic People's Republic of Korea
            KR Korea, Republic of Korea, Korea Republic of
            MK Macedonia, North Macedonia
            MM Myanmar, Burma
            MO Macao, Macau
            NL Holland
            PS Palestine
            RU Russian Federation
            SY Syrian Arab Republic
            SZ Swaziland, Eswatini
            TL East Timor
            TR Turkey, Türkiye
            VA Holy See, Vatican
            VN Viet Nam
            XK XK, Kosovo
            """;

    private static final String NAME = "[\\pL .,'’&()-]+";
    private static final Predicate<String> IS_NAME = Pattern.compile(NAME).asMatchPredicate();
    private static final Pattern FILLER = Pattern.compile("\\b(?:the|and)\\b|[^a-z]");
    private static final Map<String, String> CODES = codes();
    private static final int TELLING_CODES = 10;

    static final SemanticType TYPE = BuiltIn.of(
                    "country",
                    Hints.of("A-Za-zÀ-ÿ .,'’&()-", "", 2, 60),
                    value -> IS_NAME.test(value) && CODES.containsKey(folded(value)),
                    Countries::code)
            .given(Countries::holdsCountries);

    private Countries() {}

    /** A third of all pairs of letters are a country's code, and a few names are people's too. */
    private static boolean holdsCountries(Clues column) {
        return column.isNamed("country", "countrycode", "nation", "nationality", "citizenship")
                || (column.share(value -> value.length() > 3) >= 0.5 && column.spread(value -> value) > 2)
                || (column.spread(value -> value) >= TELLING_CODES
                        && column.share(value -> value.equals(value.toUpperCase(Locale.ROOT))) >= 0.5);
    }

    private static Map<String, String> codes() {
        Map<String, String> codes = new TreeMap<>();
        for (String code : Locale.getISOCountries()) {
            Locale country = new Locale.Builder().setRegion(code).build();
            String name = country.getDisplayCountry(Locale.ENGLISH);
            Stream.of(code, country.getISO3Country(), name, name.replace("St. ", "Saint "))
                    .forEach(spelling -> codes.put(folded(spelling), code));
        }
        OTHER_NAMES
                .lines()
                .forEach(line -> Splitter.on(", ")
                        .split(line.substring(3))
                        .forEach(name -> codes.put(folded(name), line.substring(0, 2))));
        return codes;
    }

    /** Andorra's code is a filler word, so a name of nothing else stays. */
    private static String folded(String name) {
        String lower = StringUtils.stripAccents(name).toLowerCase(Locale.ROOT);
        return lower.equals("and") ? lower : FILLER.matcher(lower).replaceAll("");
    }

    /** Looks the name up in one long text, which the engine searches far faster than a list. */
    private static RexNode code(RexNode text) {
        String table = CODES.entrySet().stream()
                .map(entry -> "|" + entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.joining());
        RexNode lower = engine("strip_accents", lower(text));
        RexNode name = call("case", call("=", lower, Literals.text("and")), lower, without(lower, FILLER.pattern()));
        RexNode sought = joined(joined(Literals.text("|"), name), Literals.text("="));
        RexNode code = call("left", engine("after", Literals.text(table), sought), Literals.integer(2));
        return when(matches(text, NAME), code);
    }
}
