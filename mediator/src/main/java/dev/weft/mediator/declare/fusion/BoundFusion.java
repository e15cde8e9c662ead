package dev.weft.mediator.declare.fusion;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.fuse.Fused;
import dev.weft.cleaning.fuse.Fusion;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * A fusion whose names are looked up, and the plans of its parts. Self-references are updated before the rows are fused,
 * so two members that refer to duplicates of one row do not conflict.
 */
record BoundFusion(Fusion fusion, Members members, List<Rekeying> rekeyings) {
    private static final List<String> OWN_PARTS = List.of("", "keys", "conflicts", "votes");

    static BoundFusion of(FusionClauses stated, Members given, Phrase input, Binding binding) {
        List<Reference> references = Reference.all(stated, given.sides(), OWN_PARTS, binding);
        Set<Integer> keys = new HashSet<>();
        given.sides().forEach(side -> side.key().columns().forEach(column -> keys.add(side.place(column))));
        references.stream().map(Reference::key).filter(key -> key.size() > 1).forEach(keys::addAll);
        Cascades cascades = new Cascades(stated, given, input, binding);
        Fusion fusion = cascades.fusion(keys);
        List<Rekeying> rekeyings = references.stream()
                .map(reference -> new Rekeying(reference, fusion, given, keepsKey(reference, fusion, given, cascades)))
                .toList();
        Members members = given;
        for (Rekeying rekeying : rekeyings) {
            if (rekeying.reference().within().isPresent()) {
                members =
                        updated(members, rekeying, rekeying.reference().within().get());
            }
        }
        return new BoundFusion(
                members.equals(given) ? fusion : new Cascades(stated, members, input, binding).fusion(keys),
                members,
                rekeyings);
    }

    /** A key stays one if it is taken whole from one member, and no other input can have the same. */
    private static boolean keepsKey(Reference reference, Fusion fusion, Members members, Cascades cascades) {
        List<Integer> key = reference.key();
        return members.sides().size() == 1
                && (key.size() == 1
                        ? fusion.columns().get(key.get(0)).isChosen()
                        : key.stream().noneMatch(cascades::isNamed));
    }

    private static Members updated(Members members, Rekeying rekeying, Side side) {
        List<Integer> columns =
                rekeying.reference().columns().stream().map(side::place).toList();
        int source = rekeying.fusion().field(Fusion.Mark.SOURCE);
        RelNode rows = rekeying.apply(
                members.plan(),
                columns,
                b -> members.sides().size() == 1
                        ? b.literal(true)
                        : call("=", b.field(source), Literals.text(side.alias())));
        return members.with(rows, columns);
    }

    List<String> parts() {
        List<String> parts = new ArrayList<>(OWN_PARTS);
        rekeyings.stream()
                .map(Rekeying::reference)
                .filter(reference -> reference.within().isEmpty() && !parts.contains(reference.part()))
                .forEachOrdered(reference -> parts.add(reference.part()));
        return parts;
    }

    RelNode plan(String part) {
        return switch (part) {
            case "" -> new Fused(fusion, Fused.Part.ROWS, members.plan());
            case "conflicts" -> new Fused(fusion, Fused.Part.CONFLICTS, members.plan());
            case "votes" -> new Fused(fusion, Fused.Part.VOTES, members.plan());
            case "keys" -> {
                RelBuilder b = Plans.on(new Fused(fusion, Fused.Part.MEMBERS, members.plan()));
                yield b.project(b.field("source"), b.field("row"), b.field(Fusion.ID))
                        .build();
            }
            default -> referring(part);
        };
    }

    private RelNode referring(String part) {
        List<Rekeying> own = rekeyings.stream()
                .filter(each -> each.reference().within().isEmpty()
                        && each.reference().part().equals(part))
                .toList();
        RelNode rows = own.get(0).reference().rows().get();
        List<String> names = rows.getRowType().getFieldNames();
        for (Rekeying rekeying : own) {
            Reference reference = rekeying.reference();
            if (!names.containsAll(reference.columns())) {
                throw new WeftException(
                        ErrorCode.UNKNOWN_COLUMN,
                        reference.table() + " no longer has the foreign key " + String.join(", ", reference.columns())
                                + ". Run `weft profile`.");
            }
            rows = rekeying.apply(
                    rows, reference.columns().stream().map(names::indexOf).toList(), b -> b.literal(true));
        }
        return rows;
    }
}
