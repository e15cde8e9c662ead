package dev.weft.adapters.postgresql;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.util.List;

/** Opens {@code postgresql://} locations. */
public final class PostgresProvider implements SourceProvider {
    /** The others name local files, or set what the database loads. */
    private static final List<String> HARMLESS = List.of(
            "user",
            "ssl",
            "sslmode",
            "channel_binding",
            "currentSchema",
            "connect_timeout",
            "connectTimeout",
            "application_name",
            "ApplicationName");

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
    public void check(SourceConfig config, Confinement confinement) {
        confinement.checkParameters(config.location(), HARMLESS);
        if (config.password() == null && PostgresUrl.of(config).findsPassword()) {
            throw Confinement.refusal("A source that is added through the server cannot log in with the server's"
                    + " .pgpass file. Put the password in the URL.");
        }
    }

    @Override
    public Source open(SourceConfig config) {
        return new PostgresSource(config);
    }
}
