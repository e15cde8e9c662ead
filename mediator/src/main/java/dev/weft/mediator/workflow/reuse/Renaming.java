package dev.weft.mediator.workflow.reuse;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.similar.ColumnPairing;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.workflow.script.Mention;
import dev.weft.mediator.workflow.script.Mention.Role;
import dev.weft.mediator.workflow.script.Replacements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Puts the new names of columns and definitions into one text. A column that has none fails with the reason. */
final class Renaming {
    private final WorkflowFit fit;
    private final Map<String, String> definitions;
    private final Map<String, Set<String>> behind;
    private final List<Mention> mentions;
    private final Map<String, Mention> aliases = new HashMap<>();
    private final Replacements edits;

    /**
     * @param definitions the new name of each definition that has one
     * @param behind the parameters that each definition reads
     */
    Renaming(String text, WorkflowFit fit, Map<String, String> definitions, Map<String, Set<String>> behind) {
        this.fit = fit;
        this.definitions = definitions;
        this.behind = behind;
        this.mentions = Mention.in(text);
        this.edits = new Replacements(text);
        for (int at = 1; at < mentions.size(); at++) {
            if (mentions.get(at).role() == Role.ALIAS && mentions.get(at - 1).role() == Role.TABLE) {
                aliases.put(mentions.get(at).first(), mentions.get(at - 1));
            }
        }
    }

    /** @param isSql whether a name that stands alone may be a column, which in a command it is not */
    String renamed(boolean isSql) {
        for (Mention mention : mentions) {
            boolean isQualified =
                    mention.role() == Role.OTHER && mention.parts().size() > 1;
            boolean byDefinition = isQualified && !mention.isParameter() && !aliases.containsKey(mention.first());
            String definition = definitions.get(mention.first());
            if (definition != null && (Workflow.namesDefinition(mention) || byDefinition)) {
                mention.replace(1, SqlNames.identifier(definition), edits);
            }
            if (isQualified || (isSql && mention.role() == Role.OTHER)) {
                column(mention);
            }
        }
        return edits.applied();
    }

    private void column(Mention mention) {
        Mention.Part last = mention.last();
        // By nearness, as a sub-query's own tables hide those around it.
        TreeMap<Integer, List<String>> owners = new TreeMap<>();
        for (Mention table : tablesFor(mention)) {
            for (String parameter :
                    table.isParameter() ? Set.of(table.first()) : behind.getOrDefault(table.first(), Set.of())) {
                if (stored(parameter, last.name()).isPresent()) {
                    owners.computeIfAbsent(nearness(table.scope(), mention.scope()), none -> new ArrayList<>())
                            .add(parameter);
                }
            }
        }
        if (owners.isEmpty()) {
            return;
        }
        Set<String> names = new TreeSet<>();
        owners.lastEntry().getValue().forEach(parameter -> names.add(counterpart(parameter, last.name())));
        if (names.size() > 1) {
            throw unmapped("its column " + last.name().text() + " could be " + String.join(" or ", names));
        }
        String name = names.iterator().next();
        if (!last.name().matches(name)) {
            edits.replace(last.start(), last.end(), SqlNames.identifier(name));
        }
    }

    private List<Mention> tablesFor(Mention column) {
        if (column.isParameter()) {
            return List.of(column);
        }
        Mention aliased = column.parts().size() > 1 ? aliases.get(column.first()) : null;
        return aliased != null
                ? List.of(aliased)
                : mentions.stream().filter(it -> it.role() == Role.TABLE).toList();
    }

    private static int nearness(List<Integer> table, List<Integer> column) {
        int shared = 0;
        while (shared < Math.min(table.size(), column.size())
                && table.get(shared).equals(column.get(shared))) {
            shared++;
        }
        return 2 * shared + (shared == table.size() ? 1 : 0);
    }

    private Optional<String> stored(String parameter, Name column) {
        return Optional.ofNullable(fit.profiles().get(parameter))
                .flatMap(table -> column.pick(
                        table.columns().stream().map(ColumnProfile::name).toList()));
    }

    private String counterpart(String parameter, Name column) {
        String old = stored(parameter, column).orElseThrow();
        ColumnPairing pairing = fit.pairings().get(parameter);
        return pairing == null
                ? old
                : pairing.pairs().stream()
                        .filter(pair -> pair.from().name().equals(old))
                        .map(pair -> pair.to().name())
                        .findFirst()
                        .orElseThrow(() -> unmapped(pairing.to().name() + " has no column like " + old));
    }

    private static WeftException unmapped(String why) {
        return new WeftException(ErrorCode.UNKNOWN_COLUMN, why);
    }
}
