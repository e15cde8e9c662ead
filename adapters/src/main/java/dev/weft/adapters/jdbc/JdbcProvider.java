package dev.weft.adapters.jdbc;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;

/** Opens each {@code jdbc:} location that no other provider does. */
public final class JdbcProvider implements SourceProvider {
    @Override
    public String kind() {
        return "jdbc";
    }

    @Override
    public String example() {
        return "any jdbc: URL with --driver";
    }

    @Override
    public boolean accepts(String location) {
        return location.startsWith("jdbc:")
                && SourceProvider.all().stream()
                        .noneMatch(other -> !(other instanceof JdbcProvider) && other.accepts(location));
    }

    @Override
    public boolean takesDriver() {
        return true;
    }

    @Override
    public void check(SourceConfig config, Confinement confinement) {
        throw Confinement.refusal(
                "A source that is added through the server cannot use a JDBC driver of its own, which is a program.");
    }

    @Override
    public Source open(SourceConfig config) {
        return new JdbcSource(config);
    }
}
