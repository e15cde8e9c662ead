package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.linkage.semantic.Forms.engine;
import static dev.weft.linkage.semantic.Forms.joined;
import static dev.weft.linkage.semantic.Forms.lower;
import static dev.weft.linkage.semantic.Forms.matches;
import static dev.weft.linkage.semantic.Forms.piece;
import static dev.weft.linkage.semantic.Forms.replace;
import static dev.weft.linkage.semantic.Forms.when;
import static dev.weft.linkage.semantic.Forms.without;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/**
 * IP addresses and blocks. An address's normal form is 4 or 6 and then all its hexadecimal digits, so text order is the
 * order of addresses. An IPv4 address inside IPv6, {@code ::ffff:1.2.3.4}, is that IPv4 address.
 */
public final class Addresses {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)";
    private static final String V4 = OCTET + "(?:\\." + OCTET + "){3}";
    private static final String V6 = ipv6();
    private static final String ANY = "(?:" + V4 + "|" + V6 + ")";
    private static final String NETWORK = V4 + "/(?:3[0-2]|[0-2]?\\d)|" + V6 + "/(?:12[0-8]|1[01]\\d|\\d?\\d)";
    private static final double NEARLY_ALL = 0.95;

    private static final BuiltIn ADDRESS = BuiltIn.of(
                    "ip",
                    Hints.of("0-9a-fA-F.:", "", 2, 45),
                    Pattern.compile(ANY).asMatchPredicate(),
                    Addresses::key)
            .given(column -> !column.isNamed("version", "release", "build", "firmware"))
            .orderedBy(key -> key);

    /** A lone address is a block of one, as PostgreSQL prints it. */
    private static final BuiltIn BLOCK = BuiltIn.of(
                    "ip-block",
                    Hints.of("0-9a-fA-F.:/ -", "", 2, 93),
                    Pattern.compile(NETWORK + "|" + ANY + "(?: ?- ?" + ANY + ")?")
                            .asMatchPredicate(),
                    text -> joined(first(text), last(text)))
            .given(column -> column.share(value -> value.contains("/") || value.contains("-")) > 0)
            .asMeasure();

    static final List<SemanticType> TYPES = List.of(
            ADDRESS.narrowed("ipv4", column -> withColons(column) <= 1 - NEARLY_ALL),
            ADDRESS.narrowed("ipv6", column -> withColons(column) >= NEARLY_ALL),
            ADDRESS,
            BLOCK);

    private Addresses() {}

    /** The type of addresses of both versions. */
    public static SemanticType address() {
        return ADDRESS;
    }

    public static SemanticType block() {
        return BLOCK;
    }

    /** The position of a block's first address, or NULL if the value is no block. */
    public static RexNode firstOf(RexNode block) {
        return first(Operations.text(block));
    }

    public static RexNode lastOf(RexNode block) {
        return last(Operations.text(block));
    }

    /** The position of an IPv4 address that is stored as a whole number, as lists of blocks often do. */
    static RexNode ofNumber(RexNode number) {
        RexNode digits = call("lpad", call("to_hex", number), Literals.integer(8), Literals.text("0"));
        return when(
                call("and", call(">=", number, Literals.integer(0)), call("<", number, Literals.integer(1L << 32))),
                joined(Literals.text("4"), digits));
    }

    private static double withColons(Clues column) {
        return column.share(value -> value.contains(":") && ADDRESS.fits(value)) / column.share(ADDRESS::fits);
    }

    /** Eight groups, or fewer around a double colon. An IPv4 address may stand for the last two. */
    private static String ipv6() {
        String group = "[0-9a-fA-F]{1,4}";
        List<String> shapes =
                new ArrayList<>(List.of("(?:" + group + ":){6}(?:" + group + ":" + group + "|" + V4 + ")"));
        for (int before = 0; before <= 7; before++) {
            String head = before == 0 ? "::" : "(?:" + group + ":){" + before + "}:";
            String groups = "(?:" + group + ":){0," + (6 - before) + "}" + group;
            String dotted = before > 5 ? "" : "|(?:" + group + ":){0," + (5 - before) + "}" + V4;
            shapes.add(before == 7 ? head : head + "(?:" + groups + dotted + ")?");
        }
        return "(?:" + String.join("|", shapes) + ")";
    }

    private static RexNode key(RexNode text) {
        RexNode dotted = joined(
                call("left", engine("ipv6_hex", replace(text, ":[^:]+$", ":0:0")), Literals.integer(24)),
                engine("ipv4_hex", without(text, ".*:")));
        RexNode digits = call("case", matches(text, ".*\\..*"), dotted, engine("ipv6_hex", text));
        return call(
                "case",
                matches(text, V4),
                joined(Literals.text("4"), engine("ipv4_hex", text)),
                matches(text, V6),
                replace(joined(Literals.text("6"), lower(digits)), "^60{20}ffff", "4"),
                Literals.untypedNull());
    }

    private static RexNode first(RexNode block) {
        return end(block, without(block, " ?-.*|/.*"), 0);
    }

    private static RexNode last(RexNode block) {
        return end(block, without(block, ".*- ?|/.*"), 1);
    }

    private static RexNode end(RexNode block, RexNode address, int bit) {
        RexNode bits = call("case", matches(block, ".*:.*"), Literals.integer(128), Literals.integer(32));
        RexNode prefix = Expressions.tryCast(piece(block, "/", 2), DataType.INTEGER);
        RexNode free = call(
                "case",
                matches(block, "[^/-]+/\\d{1,3}"),
                call("-", bits, prefix),
                matches(block, "[^/-]+(-[^/-]+)?"),
                Literals.integer(0),
                Literals.untypedNull());
        // The engine's remainder keeps the sign, and it refuses to shift by a negative number.
        RexNode valid = when(call(">=", free, Literals.integer(0)), free);
        return engine("with_low_bits", key(address), valid, Literals.integer(bit));
    }
}
