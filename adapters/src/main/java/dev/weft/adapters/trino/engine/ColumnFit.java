package dev.weft.adapters.trino.engine;

import java.util.function.UnaryOperator;

/** How a column on the cluster stands to the source's. */
sealed interface ColumnFit {
    /** It has the same values, once its SQL is converted. */
    record Exact(UnaryOperator<String> conversion) implements ColumnFit {}

    /** The connector cannot give the same values, whatever its catalog says. Weft reads such a column itself. */
    record Inexact(String why) implements ColumnFit {}

    /** The two disagree on what the column is. */
    record Different(String own, String theirs) implements ColumnFit {}
}
