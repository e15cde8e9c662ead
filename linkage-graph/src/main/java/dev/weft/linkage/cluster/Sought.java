package dev.weft.linkage.cluster;

import static dev.weft.adapters.expression.Expressions.call;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Unnest;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Looks for many texts at once. Only the starts of their digests travel, so they fit in a statement. */
public final class Sought {
    private static final int DIGITS = 8;

    private Sought() {}

    /** Keeps the rows whose text is one of these, and by chance a few others. */
    public static RelBuilder keep(RelBuilder b, RexNode text, Stream<String> sought) {
        List<RexNode> fields = b.fields();
        b.projectPlus(call("substr", call("md5", text), Literals.integer(1), Literals.integer(DIGITS)));
        String digests = sought.map(Sought::digest).distinct().sorted().collect(Collectors.joining(","));
        b.values(new String[] {"one"}, 1);
        b.project(call("regexp_split_to_array", Literals.text(digests), Literals.text(",")));
        b.push(new Unnest(b.build(), List.of(0))).project(b.field(1));
        b.semiJoin(call("=", b.field(2, 0, fields.size()), b.field(2, 1, 0)));
        return b.project(fields);
    }

    @SuppressWarnings("deprecation") // MD5 is the digest that every engine has, and guards nothing here.
    private static String digest(String text) {
        return Hashing.md5().hashString(text, UTF_8).toString().substring(0, DIGITS);
    }
}
