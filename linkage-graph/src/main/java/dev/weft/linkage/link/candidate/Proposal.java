package dev.weft.linkage.link.candidate;

import dev.weft.linkage.link.name.Naming;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Columns that may refer to a key, and are not measured yet: a pairing for each column of the key. */
public final class Proposal {
    private final List<Pairing> parts;

    Proposal(List<Pairing> parts) {
        this.parts = parts;
    }

    public TableProfile from() {
        return first().from().table();
    }

    public TableProfile to() {
        return first().to().table();
    }

    public List<ColumnProfile> fromColumns() {
        return columns().stream().map(Site::column).toList();
    }

    public List<ColumnProfile> toColumns() {
        return key().stream().map(Site::column).toList();
    }

    public boolean isCompound() {
        return parts.size() > 1;
    }

    /** What the sketches suggest. Of a compound key they see only the parts, so they tell the most that it can be. */
    public Containment estimate() {
        return new Containment(inclusion(), isCompound() ? Math.min(from().rows(), to().rows()) : first().values());
    }

    /** The same, if all misspelt text finds its key. */
    public Containment atBest() {
        return isCompound() || first().to().range().isEmpty()
                ? new Containment(1, estimate().keysUsed())
                : estimate();
    }

    /** Whether counting can only bear out the estimate. Misspelt text, compound keys and vast ones can surprise. */
    public boolean isPredictable() {
        Site key = first().to();
        boolean isKnown = key.column().sketch().isComplete() && (key.range().isPresent() || inclusion() == 1);
        return !isCompound() && (isKnown || key.isCounter());
    }

    /** Any small number completes a compound key by chance, so each part needs a fitting name or rare values. */
    public double weakness() {
        return isCompound() ? max(part -> 1 - Math.max(part.nameAsPart(), 0.7 * part.rarity())) : 0;
    }

    Pairing first() {
        return parts.get(0);
    }

    List<Site> columns() {
        return parts.stream().map(Pairing::from).toList();
    }

    List<Site> key() {
        return parts.stream().map(Pairing::to).toList();
    }

    boolean isApart() {
        return !Naming.schemaOf(from().name()).equals(Naming.schemaOf(to().name()));
    }

    double name() {
        return isCompound() ? mean(Pairing::nameAsPart) : first().name();
    }

    double byTable() {
        return max(part -> isCompound() && part.from().name().isBare() ? 0 : part.byTable());
    }

    double inclusion() {
        return 1 - max(part -> 1 - part.inclusion());
    }

    /** The share of the key that is used, as far as the sketches tell. */
    double coverage() {
        return mean(part ->
                (double) part.values() / (double) Math.max(1, part.to().column().distinct()));
    }

    double mean(ToDoubleFunction<Pairing> measure) {
        double sum = 0;
        for (Pairing part : parts) {
            sum += measure.applyAsDouble(part);
        }
        return sum / parts.size();
    }

    double max(ToDoubleFunction<Pairing> measure) {
        double max = 0;
        for (Pairing part : parts) {
            max = Math.max(max, measure.applyAsDouble(part));
        }
        return max;
    }
}
