package dev.weft.integration.sources;

import dev.weft.integration.servers.MongoDbDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty MongoDB database as the source {@code doc}. */
abstract class MongoFixture {
    @TempDir
    Path workspace;

    MongoDbDatabase mongo;
    Analyst analyst;

    @BeforeEach
    void connect() {
        analyst = new Analyst(workspace);
        mongo = new MongoDbDatabase();
        analyst.add("doc", mongo.location());
    }

    @AfterEach
    void drop() {
        analyst.close();
        if (mongo != null) {
            mongo.close();
        }
    }
}
