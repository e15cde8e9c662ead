package dev.weft.linkage.semantic;

import static dev.weft.linkage.semantic.Forms.joined;
import static dev.weft.linkage.semantic.Forms.piece;
import static dev.weft.linkage.semantic.Forms.replace;
import static dev.weft.linkage.semantic.Forms.without;

import com.google.common.collect.ImmutableMap;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/** Sums of money with their currency. The normal form is the currency's code, a space and the number. */
final class Amounts {
    private static final String CURRENCY =
            "(?:[$€£¥₹]|US\\$|USD|EUR|GBP|JPY|INR|CHF|CAD|AUD|NZD|CNY|HKD|SGD|KRW|SEK|NOK|DKK"
                    + "|PLN|CZK|HUF|RON|RUB|TRY|BRL|MXN|ZAR|AED|ILS)";
    private static final ImmutableMap<String, String> CODES_OF_SIGNS =
            ImmutableMap.of("(US)?\\$", "USD", "€", "EUR", "£", "GBP", "¥", "JPY", "₹", "INR");
    private static final String SPACE = "[ \\xA0]?";

    /** Three digits after a mark are thousands, and one or two are cents. */
    private static final String NUMBER =
            "(?:[1-9]\\d{0,2}(?:[,.' \\xA0]\\d{2,3}){0,4}[,.' \\xA0]\\d{3}|\\d{1,18})(?:[.,]\\d\\d?)?";

    private static final String AMOUNT =
            "(?:" + CURRENCY + SPACE + "-?" + NUMBER + "|" + NUMBER + SPACE + CURRENCY + ")";
    private static final DataType CENTS = DataType.decimal(24, 2);

    static final SemanticType TYPE = BuiltIn.matching(
                    "currency-amount",
                    Hints.of("0-9A-Z$€£¥₹,.' \u00a0()+-", "", 2, 36),
                    "[+-]?" + AMOUNT + "|\\(" + AMOUNT + "\\)",
                    text -> joined(
                            joined(currency(text), Literals.text(" ")), Expressions.cast(number(text), DataType.TEXT)))
            .orderedBy(amount -> Expressions.tryCast(piece(amount, " ", 2), CENTS))
            .asMeasure();

    private Amounts() {}

    private static RexNode currency(RexNode text) {
        RexNode currency = without(text, "[^A-Z$€£¥₹]");
        for (Map.Entry<String, String> sign : CODES_OF_SIGNS.entrySet()) {
            currency = replace(currency, sign.getKey(), sign.getValue());
        }
        return currency;
    }

    private static RexNode number(RexNode text) {
        RexNode marked = replace(without(replace(text, "^\\(", "-"), "[^0-9.,-]"), "[.,](\\d\\d?)$", "p\\1");
        return Expressions.tryCast(replace(without(marked, "[.,]"), "p", "."), CENTS);
    }
}
