package dev.weft.cleaning.scrub;

import java.util.Optional;
import org.apache.calcite.util.ImmutableBitSet;

/** A constraint on all values of one column together. */
public sealed interface ColumnConstraint extends Constraint permits Total, ExpectedSpread {
    int column();

    @Override
    default ImmutableBitSet subjects() {
        return ImmutableBitSet.of(column());
    }

    /** It blames the column as a whole, which says little of any one cell. */
    @Override
    default double chanceOfBeingRight() {
        return 0.5;
    }

    @Override
    default Optional<ImmutableBitSet> group() {
        return Optional.of(ImmutableBitSet.of());
    }
}
