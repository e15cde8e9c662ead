package dev.weft.adapters.mysql;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.util.List;

/** Opens {@code mysql://} and {@code mariadb://} locations. */
public final class MySqlProvider implements SourceProvider {
    /** The others name local files. */
    private static final List<String> HARMLESS =
            List.of("user", "sslmode", "ssl-mode", "allowPublicKeyRetrieval", "connect_timeout");

    @Override
    public String kind() {
        return "mysql";
    }

    @Override
    public String example() {
        return "mysql://user:password@host:3306/database";
    }

    @Override
    public boolean accepts(String location) {
        return MySqlUrl.accepts(location);
    }

    @Override
    public void check(SourceConfig config, Confinement confinement) {
        confinement.checkParameters(config.location(), HARMLESS);
    }

    @Override
    public Source open(SourceConfig config) {
        return new MySqlSource(config);
    }
}
