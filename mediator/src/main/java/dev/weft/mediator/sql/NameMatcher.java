package dev.weft.mediator.sql;

import com.google.common.collect.ImmutableList;
import dev.weft.mediator.catalog.Name;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** Matches names for Calcite: without regard to case, unless they are quoted or that would be ambiguous. */
final class NameMatcher implements SqlNameMatcher {
    private final Set<String> quotedOnly = new HashSet<>();

    /** Calcite asks about a name's text alone, so a name counts as quoted if the query never has it bare. */
    NameMatcher(List<SqlIdentifier> references) {
        List<Name> names = references.stream()
                .flatMap(reference -> ColumnReferences.parts(reference).stream())
                .toList();
        names.stream().filter(Name::quoted).forEach(name -> quotedOnly.add(name.text()));
        names.stream().filter(name -> !name.quoted()).forEach(name -> quotedOnly.remove(name.text()));
    }

    private Name name(String text) {
        return new Name(text, quotedOnly.contains(text));
    }

    @Override
    public boolean isCaseSensitive() {
        return true;
    }

    @Override
    public boolean matches(String stored, String typed) {
        return name(typed).matches(stored);
    }

    @Override
    public @Nullable RelDataTypeField field(RelDataType rowType, String typed) {
        boolean marked = !typed.equals(ColumnLabels.label(typed));
        UnaryOperator<String> seen = name -> marked ? name : ColumnLabels.label(name);
        List<String> labels =
                name(typed).among(rowType.getFieldNames().stream().map(seen).toList());
        // The row of a join repeats names as they are, and Calcite checks those itself.
        List<String> found = rowType.getFieldNames().stream()
                .filter(name -> labels.contains(seen.apply(name)))
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw ValidationFailures.ambiguous(typed);
        }
        return found.isEmpty() ? null : rowType.getField(found.get(0), true, false);
    }

    @Override
    public int frequency(Iterable<String> stored, String typed) {
        return name(typed).among(ImmutableList.copyOf(stored)).size();
    }

    @Override
    public <K extends List<String>, V> @Nullable V get(Map<K, V> map, List<String> prefix, List<String> names) {
        return SqlNameMatchers.withCaseSensitive(true).get(map, prefix, names);
    }

    @Override
    public String bestString() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Set<String> createSet() {
        return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    }
}
