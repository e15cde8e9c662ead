package dev.weft.integration.servers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.util.UUID;

/** A server that {@code scripts/test} started and named in the environment. */
public record TestServer(URI url) {
    /** Skips the calling test if there is no such server. */
    public static TestServer named(String variable) {
        String url = System.getenv(variable);
        assumeTrue(url != null && !url.isEmpty(), variable + " is not set: run scripts/test");
        return new TestServer(URI.create(url));
    }

    static String freshName() {
        return "weft_" + UUID.randomUUID().toString().replace("-", "");
    }

    /** The URL with another database. */
    String location(String database) {
        return url.getScheme() + "://" + url.getRawAuthority() + "/" + database
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
    }

    String user() {
        return url.getUserInfo().split(":", 2)[0];
    }

    String password() {
        return url.getUserInfo().split(":", 2)[1];
    }
}
