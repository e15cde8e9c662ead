package dev.weft.mediator.sql;

import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.history.Definition;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Hears what a binder reads, and decides where the rows of materialized views come from. */
public interface Watcher {
    /** One that has every view computed from its sources, which is never out of date. */
    static Watcher live(Readings readings) {
        return (view, isCleaned, definition) -> {
            readings.note(computed(view, "this needs the source cells behind its rows"));
            return Optional.empty();
        };
    }

    /** The note on a materialized view whose stored rows were not used. */
    static String computed(Definition view, String because) {
        return "The materialized view " + view.name() + " was computed from its sources, since " + because + ".";
    }

    /**
     * The stored rows of a materialized view, or nothing if its definition is to be bound in their place.
     *
     * @param isCleaned whether the reader asks for {@code WITH CLEANING}
     * @param definition binds the definition, then or later
     */
    Optional<RelNode> stored(Definition view, boolean isCleaned, Supplier<RelNode> definition);

    /**
     * Called before any of the input's rows are read, and perhaps many times.
     *
     * @param reader none for the query itself
     */
    default void reads(Optional<Definition> reader, Input input) {}

    /** The watcher for views that are bound only to learn their columns. */
    default Watcher forColumns() {
        return (view, isCleaned, definition) -> Optional.empty();
    }
}
