package dev.weft.adapters.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A failure at a known place in the statement that was given. Its message ends with an excerpt from there. */
public final class PlacedException extends WeftException {
    private static final long serialVersionUID = 1L;

    /**
     * A place in a statement.
     *
     * @param line from 1
     * @param column from 1, in UTF-16 units
     * @param excerpt the text round it, and a line that points at it
     */
    public record Place(int line, int column, String excerpt) implements Serializable {}

    private final String problem;
    private final Place place;

    public PlacedException(ErrorCode code, String problem, Place place, @Nullable Throwable cause) {
        super(code, problem + "\n" + place.excerpt(), cause);
        this.problem = problem;
        this.place = place;
    }

    /** The message without the excerpt. */
    public String problem() {
        return problem;
    }

    public Place place() {
        return place;
    }
}
