package dev.weft.linkage.semantic;

import static dev.weft.linkage.semantic.Forms.joined;
import static dev.weft.linkage.semantic.Forms.lower;
import static dev.weft.linkage.semantic.Forms.replace;
import static dev.weft.linkage.semantic.Forms.without;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/** The types by which people and pages are reached. */
final class Contacts {
    private static final String LABEL = "[\\pL\\pN][\\pL\\pN-]*";
    private static final String MAILBOX = "[\\pL\\pN.!#$%&'*+/=?^_`{|}~-]+@(?:" + LABEL + "\\.)+\\pL[\\pL\\pN-]+";

    static final SemanticType EMAIL = BuiltIn.matching(
            "email",
            Hints.of("", "@.", 6, 320),
            "(?i:mailto:)?" + MAILBOX + "|[^<>@]*<" + MAILBOX + ">",
            text -> without(lower(text), "^mailto:|^.*<|>$"));

    static final SemanticType URL = BuiltIn.matching(
            "url",
            Hints.of("", "", 7, Hints.LONGEST),
            "(?i:(?:https?|ftps?)://|www\\.)[\\pL\\pN\\[][\\pL\\pN._:@\\[\\]-]*(?:[/?#][^ \\t\\r\\n]*)?",
            Contacts::url);

    private static final Predicate<String> SURELY_PHONE = Pattern.compile(
                    "\\+[1-9]\\d{0,2}[ (-].{6,}|\\+[1-9]\\d{9,14}|(1[ .-]?)?(\\(\\d{3}\\) ?|\\d{3}[.-])\\d{3}[.-]\\d{4}.*")
            .asMatchPredicate();

    static final SemanticType PHONE = BuiltIn.matching(
                    "phone",
                    Hints.of("0-9 ()+./extEXT-", "", 7, 60),
                    "\\(?\\+?(?:[ ()./-]{0,3}\\d){7,17}(?: ?(?i:x|ext\\.?) ?\\d{1,6})?",
                    Contacts::phone)
            .given(column -> column.isNamed(
                            "phone",
                            "telephone",
                            "tel",
                            "mobile",
                            "fax",
                            "cell",
                            "cellphone",
                            "phonenumber",
                            "telefon",
                            "msisdn")
                    || column.share(SURELY_PHONE) >= 0.3);

    private Contacts() {}

    /** The scheme and host ignore case, and the path does not. */
    private static RexNode url(RexNode text) {
        String site = "^([^/?#]*//)?[^/?#]*";
        RexNode host = replace(lower(replace(text, "(" + site + ").*", "\\1")), "^www\\.", "http://www.");
        return joined(
                replace(host, "^(http:.*):80$|^(https:.*):443$", "\\1\\2"),
                replace(without(text, site + "|#.*"), "^([^?]*?)/+(\\?|$)", "\\1\\2"));
    }

    /** The digits with the country's code. Ten digits that could be a North American number are taken for one. */
    private static RexNode phone(RexNode text) {
        RexNode digits = without(replace(lower(text), "^(\\(?(?:\\+|00)[^(]*)\\(0\\)", "\\1"), "[^0-9+x]");
        return without(replace(digits, "^([2-9]\\d{9}(x|$))", "1\\1"), "^(\\+|00)");
    }
}
