package dev.weft.adapters.mongodb;

import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;

/** Opens {@code mongodb://} and {@code mongodb+srv://} locations. */
public final class MongoProvider implements SourceProvider {
    @Override
    public String kind() {
        return "mongodb";
    }

    @Override
    public String example() {
        return "mongodb://user@host/database";
    }

    @Override
    public boolean accepts(String location) {
        return location.startsWith("mongodb://") || location.startsWith("mongodb+srv://");
    }

    @Override
    public Source open(SourceConfig config) {
        return new MongoSource(config);
    }
}
