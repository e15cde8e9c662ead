package dev.weft.linkage.link;

import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.profile.Typing;
import dev.weft.linkage.semantic.Addresses;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Columns that may hold blocks of IP addresses: one of networks, or two with the first and the last address. */
record Blocks(TableProfile table, List<String> columns) {
    /** Two neighbouring columns of addresses are proposed in both orders. Their rows then tell if they are ranges. */
    static Stream<Blocks> of(TableProfile table) {
        List<Blocks> found = new ArrayList<>();
        names(table, column -> isOf(column, Addresses.block()))
                .forEach(name -> found.add(new Blocks(table, List.of(name))));
        for (List<String> ends : List.of(
                names(table, column -> isOf(column, Addresses.address())), names(table, Blocks::isNumberedAddress))) {
            for (int at = 1; at < ends.size(); at++) {
                found.add(new Blocks(table, List.of(ends.get(at - 1), ends.get(at))));
                found.add(new Blocks(table, List.of(ends.get(at), ends.get(at - 1))));
            }
        }
        return found.stream();
    }

    private static List<String> names(TableProfile table, Predicate<ColumnProfile> wanted) {
        return table.columns().stream()
                .filter(wanted)
                // A block is listed once, or a few times. The addresses of a log repeat.
                .filter(column -> 2 * column.distinct() >= column.values())
                .map(ColumnProfile::name)
                .toList();
    }

    private static boolean isOf(ColumnProfile column, SemanticType type) {
        Typing typing = column.typing();
        return typing != null && typing.family().equals(type.family());
    }

    private static boolean isNumberedAddress(ColumnProfile column) {
        return column.valueType().isInteger() && Names.words(column.name()).contains("ip");
    }

    /** The positions of a block's two ends, from a row that starts with these columns. */
    List<RexNode> ends(List<RexNode> row) {
        return columns.size() == 1
                ? List.of(Addresses.firstOf(row.get(0)), Addresses.lastOf(row.get(0)))
                : row.subList(0, 2).stream()
                        .map(end -> Operations.normalForm(Addresses.address(), end))
                        .toList();
    }
}
