package dev.weft.mediator.declare.map;

import dev.weft.cleaning.map.Conflicts;
import dev.weft.cleaning.map.Target;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * The body of {@code CREATE MAP}.
 *
 * <pre>
 * body:   { FROM tables [WHERE condition] { INTO target (column, ...) [IDENTIFIED BY (name, ...)] }+ }+
 * column: { expression | KEY OF target [(expression, ...)] } [AS name] [KEEP MIN | MAX | MOST_FREQUENT | ALL]
 * </pre>
 */
public final class MapDeclaration implements Declaration {
    private final MapTargets targets;

    private MapDeclaration(MapTargets targets) {
        this.targets = targets;
    }

    public static Declaration parse(Clauses clauses) {
        List<Into> all = new ArrayList<>();
        do {
            Phrase from = clauses.from();
            do {
                all.add(Into.parse(from, clauses));
            } while (clauses.at("into"));
        } while (clauses.at("from"));
        return new MapDeclaration(new MapTargets(all));
    }

    @Override
    public List<String> parts(Binding binding) {
        return Stream.concat(targets.names().stream(), Stream.of(Conflicts.PART))
                .toList();
    }

    @Override
    public RelNode bind(String part, Binding binding) {
        Feeds feeds = new Feeds(targets, binding);
        if (!part.equals(Conflicts.PART)) {
            Target target = targets.named(binding.name(), part);
            return target.rows(feeds.of(target));
        }
        RelBuilder b = binding.runner().builder();
        for (String name : targets.names()) {
            Target target = targets.named(binding.name(), name);
            b.push(Conflicts.of(target, feeds.of(target)));
        }
        return b.union(true, targets.names().size()).build();
    }

    @Override
    public List<String> tryOut(Binding binding) {
        return new MapTrial(targets, binding).run();
    }
}
