package dev.weft.adapters.trino;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import dev.weft.adapters.trino.client.TrinoUrl;

/** Opens {@code trino://} locations. */
public final class TrinoProvider implements SourceProvider {
    @Override
    public String kind() {
        return "trino";
    }

    @Override
    public String example() {
        return TrinoUrl.EXAMPLE;
    }

    @Override
    public boolean accepts(String location) {
        return TrinoUrl.accepts(location);
    }

    @Override
    public boolean takesToken() {
        return true;
    }

    @Override
    public void check(SourceConfig config, Confinement confinement) {
        new TrinoUrl(config.location(), config.password()).check(confinement);
    }

    @Override
    public Source open(SourceConfig config) {
        return new TrinoSource(config);
    }
}
