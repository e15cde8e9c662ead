package dev.weft.adapters.postgresql;

import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;

/** Opens {@code postgresql://} locations. */
public final class PostgresProvider implements SourceProvider {
    @Override
    public String kind() {
        return "postgresql";
    }

    @Override
    public String example() {
        return "postgresql://user:password@host:5432/database";
    }

    @Override
    public boolean accepts(String location) {
        return PostgresUrl.accepts(location);
    }

    @Override
    public Source open(SourceConfig config) {
        return new PostgresSource(config);
    }
}
