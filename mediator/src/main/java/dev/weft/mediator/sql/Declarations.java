package dev.weft.mediator.sql;

import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.declare.fusion.FusionDeclaration;
import dev.weft.mediator.declare.map.MapDeclaration;
import dev.weft.mediator.declare.match.MatchDeclaration;
import dev.weft.mediator.declare.rule.RuleDeclaration;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Tokens;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Knows the grammar of each kind of declaration. */
public final class Declarations {
    private static final Map<Definition.Kind, Function<Clauses, Declaration>> GRAMMARS = Map.of(
            Definition.Kind.RULE,
            RuleDeclaration::new,
            Definition.Kind.MAP,
            MapDeclaration::parse,
            Definition.Kind.FUSION,
            FusionDeclaration::new,
            Definition.Kind.MATCH,
            MatchDeclaration::parse);

    private Declarations() {}

    static boolean knows(Definition.Kind kind) {
        return GRAMMARS.containsKey(kind);
    }

    /** Places count in the statement as {@code weft declarations} lists it. */
    public static Declaration parse(Definition definition) {
        String head = "CREATE " + definition.kind().name() + " " + SqlNames.identifier(definition.name()) + " ";
        return parse(definition.kind(), head, definition.body());
    }

    static Declaration parse(Definition.Kind kind, String head, String body) {
        return parse(kind, new Tokens(head + body, head.length()));
    }

    /** Parses the rest of a statement. */
    static Declaration parse(Definition.Kind kind, Tokens tokens) {
        Declaration declaration = Objects.requireNonNull(GRAMMARS.get(kind)).apply(new Clauses(tokens));
        tokens.expectEnd();
        return declaration;
    }
}
