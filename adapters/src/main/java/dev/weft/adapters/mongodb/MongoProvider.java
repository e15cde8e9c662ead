package dev.weft.adapters.mongodb;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.util.List;
import java.util.regex.Pattern;

/** Opens {@code mongodb://} and {@code mongodb+srv://} locations. */
public final class MongoProvider implements SourceProvider {
    /** Other ways to log in would use this machine's own identity. */
    private static final List<String> HARMLESS = List.of(
            "authSource",
            "authMechanism=SCRAM-SHA-1",
            "authMechanism=SCRAM-SHA-256",
            "replicaSet",
            "directConnection",
            "readPreference",
            "tls",
            "ssl",
            "appName",
            "connectTimeoutMS",
            "serverSelectionTimeoutMS",
            "retryReads",
            "retryWrites",
            "w");

    private static final Pattern SOCKET_FILE = Pattern.compile("(?i)\\.sock\\s*(?:[,/?:]|$)");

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
    public void check(SourceConfig config, Confinement confinement) {
        confinement.checkParameters(config.location(), HARMLESS);
        if (SOCKET_FILE.matcher(config.location()).find()) {
            throw Confinement.refusal("A source that is added through the server cannot name a socket file.");
        }
    }

    @Override
    public Source open(SourceConfig config) {
        return new MongoSource(config);
    }
}
