package dev.weft.mediator;

import dev.weft.mediator.workspace.Location;
import java.nio.file.Path;
import java.util.List;

/**
 * A source to add.
 *
 * @param location a URL, whose password is kept apart, or a path
 * @param include globs for the schemas, tables and columns to show; none shows all
 * @param exclude globs for those to hide
 * @param driver the jars of a JDBC driver, for a database that Weft does not read by itself. Their code is run.
 * @param writable whether a write-back may change it
 */
public record SourceRequest(
        String name, String location, List<String> include, List<String> exclude, List<Path> driver, boolean writable) {
    /** A whole source, which is only read. */
    public static SourceRequest of(String name, String location) {
        return new SourceRequest(name, location, List.of(), List.of(), List.of(), false);
    }

    public SourceRequest withInclude(List<String> globs) {
        return new SourceRequest(name, location, globs, exclude, driver, writable);
    }

    public SourceRequest withExclude(List<String> globs) {
        return new SourceRequest(name, location, include, globs, driver, writable);
    }

    public SourceRequest withDriver(List<Path> jars) {
        return new SourceRequest(name, location, include, exclude, jars, writable);
    }

    public SourceRequest withWritable(boolean isWritable) {
        return new SourceRequest(name, location, include, exclude, driver, isWritable);
    }

    @Override
    public String toString() {
        return name + " at " + Location.hidePassword(location);
    }
}
